package org.nightjar.cli;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.ChartExport;
import org.nightjar.charts.ChartSettings;
import org.nightjar.charts.OtherRun;
import org.nightjar.charts.Theme;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.Timeline;
import org.nightjar.charts.TimelineLayout;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.align.Aligner;
import org.nightjar.engine.findings.Examiner;
import org.nightjar.engine.findings.ExpectedKeys;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.Measure;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.packets.PacketNumbers;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.SchemaTrial;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.NumberScan;
import org.nightjar.engine.saved.Expected;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Wildcards;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "Draw the timeline as PNG, SVG or PDF, or write its numbers as CSV.",
    description =
        "%nThread CPU, log rate, reply times and traffic on one time axis, as far as the inputs have them, with the findings marked. A workspace file also brings its layout and bookmarks.%n",
    footer = {
      "%nExamples:",
      "  nightjar chart night/ -o night.png",
      "  nightjar chart night/ --pools --style stack --panels cpu,memory -o pools.pdf",
      "  nightjar chart tonight/ --against yesterday/ -o both.svg",
      "  nightjar chart app.log --number 'took=(\\d+)ms' -o took.png",
      "  nightjar chart app.log trace.pcap --since 03:10 --until 03:15 --dark -o incident.png"
    })
final class ChartCommand implements Runnable {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,6})(?:x([1-9]\\d{0,5}))?");

  private final Console console;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The file to write: .png, .svg, .pdf or .csv.")
  private Path output = Path.of("");

  @Option(names = "--title", paramLabel = "TEXT", description = "Default: the input's name.")
  private @Nullable String title;

  @Option(
      names = "--size",
      paramLabel = "W[xH]",
      description = "In points. Default: 800 wide, and as high as the panels need.")
  private String size = String.valueOf(ChartExport.Size.USUAL_WIDTH);

  @Option(
      names = "--scale",
      paramLabel = "N",
      description = "Pixels per point of a PNG. Default: 2.")
  private double scale = 2;

  @Option(
      names = "--number",
      paramLabel = "FIELD|REGEX",
      description =
          "Add a panel with the median and p99 of a number in the logs: a field, or the first group of an expression.")
  private List<String> numbers = new ArrayList<>();

  @Option(
      names = {"-e", "--field"},
      paramLabel = "FIELD",
      description = "Add such a panel for a number in the packets, also one of a schema.")
  private List<String> fields = new ArrayList<>();

  @Option(names = "--dark", description = "Light on dark.")
  private boolean dark;

  @Option(
      names = "--against",
      paramLabel = "INPUT",
      description =
          "Draw another run dashed, aligned at its start. It is a file, a recording, a folder or a quoted wildcard.")
  private @Nullable String against;

  @Option(
      names = "--expected",
      paramLabel = "FILE",
      description = "Mark in grey the findings whose keys this file lists, one on each line.")
  private List<Path> keyFiles = new ArrayList<>();

  @Option(names = "--no-findings", description = "Neither look for findings nor mark them.")
  private boolean noFindings;

  @Mixin private LayoutOptions layout = new LayoutOptions();
  @Mixin private DecodingOptions decoding = new DecodingOptions();
  @Mixin private InputOptions input = new InputOptions();

  ChartCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    // Mistakes are told before the inputs are read, which may take long.
    boolean numbersOnly = ChartExport.Kind.of(output) == ChartExport.Kind.CSV;
    DecodingOptions.refuseSchemasAmong(input.inputs());
    ChartExport.Size chosen = parseSize();
    layout.over(TimelineLayout.DEFAULT);
    List<PacketNumbers> charted =
        fields.stream()
            .map(field -> new PacketNumbers(field, ZonedFilter.NONE, decoding.decoding()))
            .toList();
    decoding.decoding();
    Set<String> expected = new HashSet<>();
    keyFiles.forEach(file -> expected.addAll(ExpectedKeys.read(file)));
    List<Measure> measures = numbers.stream().map(Measure::parse).toList();
    try (Workspace workspace = input.open(console);
        Workspace other = against == null ? null : input.openBeside(against, console)) {
      workspace.checkNotAnInput(output);
      TimeRange wanted = input.range(workspace);
      ZoneId zone = input.displayZone(workspace);
      TimeRange range = index(workspace, input.title()).intersection(wanted);
      Aligner.of(workspace).ifPresent(apart -> console.warn(apart.warning()));
      layout
          .lacking(workspace)
          .forEach(panel -> console.warn("The input has nothing for the panel '" + panel + "'."));
      expected.addAll(Expected.keysIn(input.saved()));
      OtherRun otherRun = null;
      if (against != null && other != null) {
        other.checkNotAnInput(output);
        otherRun = new OtherRun(Names.ofPaths(Wildcards.expand(against)), other);
        index(other, otherRun.name());
      }
      List<Finding> findings =
          noFindings || numbersOnly
              ? List.of()
              : new Examiner(workspace).examine(range, expected, Cancellation.NEVER).findings();
      ChartSettings settings =
          new ChartSettings(
              range,
              zone,
              dark ? Theme.DARK : Theme.LIGHT,
              layout.over(TimelineLayout.in(input.saved()), workspace.threads()),
              Stream.concat(
                      measures.stream().map(measure -> track(measure, workspace)),
                      charted.stream().map(field -> track(field, workspace)))
                  .toList(),
              /* matches= */ null,
              TimeMark.ofAll(findings, Expected.store(expected, input.saved())),
              otherRun);
      ChartExport.write(
          workspace,
          settings,
          title == null ? input.title() : title,
          chosen,
          output,
          Cancellation.NEVER);
    }
  }

  /** Returns the range that shows all of it. */
  private TimeRange index(Workspace workspace, String name) {
    decoding.indexTracks(workspace);
    return workspace
        .extent()
        .map(extent -> Timeline.fit(workspace, extent))
        .orElseThrow(
            () -> new InputException("There is nothing with a time in " + name + " to draw."));
  }

  private NumberTrack track(Measure measure, Workspace workspace) {
    List<LogSource> logs = input.sources(workspace, LogSource.class, "log records", console);
    return warnedOf(new NumberScan(measure, new LogSearch(LogFilter.ALL), "").finish(logs));
  }

  private NumberTrack track(PacketNumbers field, Workspace workspace) {
    try (field) {
      List<PacketSource> captures =
          input.sources(workspace, PacketSource.class, "packets", console);
      NumberTrack track = warnedOf(field.finish(captures));
      if (track.values().isEmpty()) {
        new SchemaTrial(PacketSource.Parts.of(captures), decoding.decoding(), TimeRange.ALL)
            .sentences()
            .forEach(console::warn);
      }
      return track;
    }
  }

  private NumberTrack warnedOf(NumberTrack track) {
    if (track.values().isEmpty() || track.unreadable() > 0) {
      console.warn(track.summary());
    }
    return track;
  }

  private ChartExport.Size parseSize() {
    Matcher parts = SIZE.matcher(size);
    if (!parts.matches()) {
      throw new UsageException("'" + size + "' is not a size; write it like 1200x700, or 1200.");
    }
    int height = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    return new ChartExport.Size(Integer.parseInt(parts.group(1)), height, scale);
  }
}
