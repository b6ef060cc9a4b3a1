package org.nightjar.cli;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.time.TypedTime;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs of a command, how their times are read, and the range wanted. */
final class InputOptions {
  @Parameters(
      paramLabel = "INPUT",
      arity = "0..*",
      description =
          "A file, a recording, a folder of files, a workspace file, a wildcard, or - for standard input.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Start here: an ISO time, a time of day (03:10), or an offset from the input's start (+2h).")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "End just before this time.")
  private @Nullable String until;

  @Option(
      names = "--zone",
      paramLabel = "[NAME=]ZONE",
      description =
          "The zone of times that name none, such as Europe/Berlin; with NAME, only in inputs whose path ends in it. Default: the recording's, else this machine's.")
  private List<String> zones = new ArrayList<>();

  @Option(
      names = "--display-zone",
      paramLabel = "ZONE",
      description = "Show times in this zone instead.")
  private @Nullable String displayZone;

  @Option(
      names = "--shift",
      paramLabel = "NAME=TIME",
      description = "Correct the clock of inputs whose path ends in NAME, such as app.log=+1.5s.")
  private List<String> shifts = new ArrayList<>();

  @Option(
      names = "--year",
      paramLabel = "YEAR",
      description =
          "The year in which a log without years starts. Default: by the file's modification time.")
  private @Nullable Integer year;

  @Option(
      names = "--time-format",
      paramLabel = "[NAME=]FORMAT",
      description =
          "How a log writes its times: a Java date pattern (dd.MM.yyyy HH:mm:ss), a log4j or logback layout, or the key of a JSON, logfmt or CSV field; with NAME, only in inputs whose path ends in it. Default: worked out from each log.")
  private List<String> timeFormats = new ArrayList<>();

  private List<Path> opened = List.of();
  private Saved saved = Saved.EMPTY;
  private @Nullable TimeRange range;
  private boolean followed;
  private List<? extends Source> read = List.of();

  /** Makes {@link #open} take an empty file for a log that is yet to be written. */
  void willBeFollowed() {
    followed = true;
  }

  boolean hasInputs() {
    return !inputs.isEmpty();
  }

  List<String> inputs() {
    return inputs;
  }

  ReadOptions readOptions() {
    return ReadOptions.parse(zones, shifts, year).withTimeFormatWords(timeFormats);
  }

  boolean hasRange() {
    return since != null || until != null;
  }

  Workspace open(Console console) {
    return open(console::warn);
  }

  Workspace open(Consumer<String> warnings) {
    if (inputs.isEmpty()) {
      throw new UsageException("Name a file or recording to read, or - for standard input.");
    }
    return openEvenIfNone(warnings);
  }

  Workspace openEvenIfNone(Consumer<String> warnings) {
    ReadOptions options = readOptions();
    opened = inputs.stream().flatMap(input -> ComparedFiles.of(input).files().stream()).toList();
    Setup setup = Setup.of(opened, options);
    saved = setup.state();
    Workspace workspace = new Workspace(setup.options(), warnings);
    try {
      if (followed) {
        workspace.addToFollow(setup.inputs(), Cancellation.NEVER);
      } else if (setup.inputs().equals(opened)
          && inputs.stream().noneMatch(ComparedFiles::isPlainFolder)) {
        workspace.add(opened, Cancellation.NEVER);
      } else {
        // As in the desktop, an unreadable input of a folder or workspace file is only a warning.
        workspace.addReadable(setup.inputs(), Cancellation.NEVER);
        Workspace.checkNames(options, setup.inputs(), workspace.recordings());
      }
      return workspace;
    } catch (RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  /** What the workspace file among the inputs has kept, once they are open. */
  Saved saved() {
    return saved;
  }

  /** Another run, read with the same zones and formats, once the inputs are open. */
  Workspace openBeside(String run, Console console) {
    return ComparedFiles.of(run)
        .open(readOptions(), new ComparedFiles(inputs.get(0), opened), console);
  }

  String title() {
    return Names.ofPaths(opened);
  }

  /** The sources of one kind. It is a failure if none of the inputs could have any. */
  <S extends Source> List<S> sources(
      Workspace workspace, Class<S> kind, String wanted, Console console) {
    List<S> sources = workspace.sources(kind);
    read = sources;
    if (sources.isEmpty()) {
      String sentence = "There are no " + wanted + " in " + title();
      if (workspace.recordings().isEmpty()) {
        throw new InputException(
            sentence + ", only " + workspace.sources(Source.class).get(0).rowNoun() + "s.");
      }
      console.warn(sentence + ".");
    }
    return sources;
  }

  TimeRange range(Workspace workspace) {
    if (range == null) {
      range =
          new TypedTime(workspace.zone(), () -> workspace.scanExtent().orElse(new TimeRange(0, 1)))
              .range(since, until);
    }
    return range;
  }

  /** After an empty answer from the {@link #sources}: says where they lie, if outside the range. */
  void warnIfRangeMisses(Workspace workspace, Console console) {
    if (!hasRange()) {
      return;
    }
    ZoneId zone = displayZone(workspace);
    workspace
        .scanExtent(read)
        .filter(extent -> extent.intersection(range(workspace)).isEmpty())
        .ifPresent(
            extent ->
                console.warn(
                    "Nothing lies in that range; the %ss cover %s %s."
                        .formatted(
                            read.get(0).rowNoun(),
                            TimeText.range(extent, zone),
                            TimeText.zone(zone))));
  }

  /** As {@link #range}, for one of several workspaces, each of which has its own start. */
  TimeRange rangeOfIndexed(Workspace workspace) {
    return new TypedTime(workspace.zone(), () -> workspace.extent().orElse(new TimeRange(0, 1)))
        .range(since, until);
  }

  ZoneId displayZone(Workspace workspace) {
    return displayZone == null
        ? Setup.displayZoneIn(saved).orElse(workspace.zone())
        : ReadOptions.parseZone(displayZone);
  }
}
