package org.nightjar.cli;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.export.Format;
import org.nightjar.engine.packets.CaptureFormat;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.PacketFields;
import org.nightjar.engine.packets.PacketQuery;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.packets.SchemaTrial;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "List, filter, detail or save packets, from files or live.",
    description =
        "%nReads pcap and pcapng, also compressed with gzip or zstd, or piped in. Several files are one capture, merged by time. Fields and filters are Wireshark's; 'nightjar fields' lists the fields.%n",
    customSynopsis = {
      "nightjar packets INPUT... [OPTIONS]",
      "       nightjar packets -i INTERFACE [-f BPF] [OPTIONS]"
    },
    footer = {
      "%nExamples:",
      "  nightjar packets trace.pcapng -Y 'http.response.code >= 500'",
      "  nightjar packets trace.pcapng -Y 'frame.number == 42' -V",
      "  nightjar packets night/ -Y dns -e frame.time_epoch -e ip.src -e dns.qry.name --format tsv",
      "  nightjar packets 'ring*.pcap.gz' --since 03:10 --until 03:15 -w incident.pcapng",
      "  nightjar packets -i eth0 -f 'port 9000' --decode-as tcp.port==9000,http",
      "  ssh web1 tcpdump -U -w - not port 22 | nightjar packets -"
    })
final class PacketsCommand implements Runnable {
  private static final Column DIRECTION = Column.of("frame.direction", "Dir", Column.Type.TEXT, 3);

  private final Console console;

  @Mixin private PacketOptions packets = new PacketOptions();

  @Option(
      names = {"-e", "--field"},
      paramLabel = "FIELD",
      description = "Print this field instead of the usual ones. Repeat it for more.")
  private List<String> fields = new ArrayList<>();

  @Option(
      names = {"-V", "--details"},
      description = "Print every field of each packet, as a tree.")
  private boolean details;

  @Option(
      names = {"-x", "--bytes"},
      description = "As -V, followed by the packet's bytes.")
  private boolean bytes;

  @Option(names = "--count", description = "Print only the number of packets.")
  private boolean count;

  @Option(
      names = {"-w", "--write"},
      paramLabel = "FILE",
      description =
          "Save the packets as .pcap or .pcapng, which .gz or .zst may follow; - is pcapng on standard output.")
  private @Nullable Path saveTo;

  @Option(
      names = {"-c", "--limit"},
      paramLabel = "N",
      description = "Stop after N packets that match.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = {"-i", "--interface"},
      paramLabel = "INTERFACE",
      description = "Capture live until Ctrl+C. 'nightjar interfaces' lists them; 'any' is all.")
  private @Nullable String interfaceName;

  @Option(
      names = {"-f", "--capture-filter"},
      paramLabel = "BPF",
      description = "With -i, capture only what this filter passes, as in tcpdump: 'tcp port 80'.")
  private @Nullable String captureFilter;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private InputOptions input = new InputOptions();

  PacketsCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    // Before any input is opened, since a pipe can be read only once.
    checkCall();
    String filter = packets.filter();
    Decoding decoding = packets.decoding();
    List<Column> chosen = fields.isEmpty() ? List.of() : PacketFields.named(fields, decoding);
    try (Workspace workspace = input.openEvenIfNone(console::warn)) {
      Path target = saveTo != null ? saveTo : output.file();
      if (target != null) {
        workspace.checkNotAnInput(target);
      }
      Consumer<PacketSource.Parts> show =
          parts ->
              show(
                  new PacketQuery(
                      parts,
                      decoding,
                      filter,
                      workspace.zone(),
                      input.range(workspace),
                      limit,
                      workspace::warn),
                  chosen,
                  workspace);
      if (interfaceName == null) {
        show.accept(
            PacketSource.Parts.of(
                input.sources(workspace, PacketSource.class, "packets", console)));
      } else {
        LiveCapture.run(
            interfaceName, Objects.requireNonNullElse(captureFilter, ""), console, show);
      }
    }
  }

  private void checkCall() {
    require(
        interfaceName != null || input.hasInputs(),
        "Name a capture to read, or an interface with -i.");
    require(
        interfaceName == null || !input.hasInputs(),
        "Give either inputs or -i; a capture filter goes in quotes after -f.");
    require(
        interfaceName != null || captureFilter == null,
        "-f filters a live capture and needs -i; for files, use a display filter with -Y.");
    require(
        interfaceName == null || !input.hasRange(),
        "--since and --until are for files; a live capture ends with Ctrl+C or --limit.");
    DecodingOptions.refuseSchemasAmong(input.inputs());
    require(limit > 0, "--limit takes a number from 1 up.");
    if (saveTo != null) {
      require(
          fields.isEmpty()
              && !details
              && !bytes
              && !count
              && output.file() == null
              && !output.hasFormat(),
          "-w saves whole packets and prints nothing, so -e, -V, -x, -o, --format and --count do not go with it.");
      CaptureFormat.forFile(saveTo);
    } else if (details || bytes) {
      require(
          fields.isEmpty() && !count && !output.hasFormat(),
          "-V and -x print every field as text, so -e, --format and --count do not go with them.");
    } else if (!count) {
      require(
          !String.valueOf(output.file()).contains(".pcap") || output.hasFormat(),
          "-o writes rows; save packets with -w.");
      output.format();
    }
  }

  private static void require(boolean holds, String sentence) {
    if (!holds) {
      throw new UsageException(sentence);
    }
  }

  private void show(PacketQuery query, List<Column> chosen, Workspace workspace) {
    boolean prints = saveTo == null ? output.file() == null : saveTo.toString().equals("-");
    if (prints && !query.parts().isRepeatable()) {
      ClosedPipe.watch(console);
    }
    if (saveTo != null) {
      save(query, saveTo, workspace);
    } else if (details || bytes) {
      output.write(out -> explainIfNone(query.describe(bytes, out), query, workspace), console);
    } else if (count) {
      long counted = query.count();
      output.writeCount(counted, console);
      explainIfNone(counted, query, workspace);
    } else {
      Format format = output.format();
      List<Column> columns = chosen.isEmpty() ? usualColumns(format, query, workspace) : chosen;
      ZoneId zone = input.displayZone(workspace);
      try (CountedValues rows =
          new CountedValues(query.scan(columns), definedAmong(chosen, query))) {
        output.writeRows(rows, columns, zone, console);
        explainIfNone(rows.count(), query, workspace);
        if (rows.count() > 0
            && chosen.isEmpty()
            && query.filter().isEmpty()
            && limit == Long.MAX_VALUE) {
          trial(query).unmatchedRules().forEach(console::warn);
        }
      }
    }
  }

  private static List<Column> definedAmong(List<Column> columns, PacketQuery query) {
    if (columns.isEmpty() || query.decoding().schemas().isEmpty()) {
      return List.of();
    }
    List<String> names = PacketFields.Definitions.of(query.decoding()).names();
    return columns.stream()
        .filter(column -> names.stream().anyMatch(name -> column.name().startsWith(name + ".")))
        .toList();
  }

  private void explainIfNone(long found, PacketQuery query, Workspace workspace) {
    if (found == 0) {
      if (query.parts().isRepeatable()) {
        input.warnIfRangeMisses(workspace, console);
      }
      trial(query).sentences().forEach(console::warn);
    }
  }

  private static SchemaTrial trial(PacketQuery query) {
    return new SchemaTrial(query.parts(), query.decoding(), query.range());
  }

  private List<Column> usualColumns(Format format, PacketQuery query, Workspace workspace) {
    List<Column> columns = new ArrayList<>(format.defaultColumns(new PacketTable(List.of())));
    if (interfaceName != null || (format == Format.TABLE && !workspace.recordings().isEmpty())) {
      columns.add(2, DIRECTION);
    }
    if (format == Format.TABLE && query.filter().contains("reply.")) {
      columns.addAll(columns.size() - 1, List.of(PacketTable.REPLY_TIME, PacketTable.REQUEST));
    }
    return columns;
  }

  private void save(PacketQuery query, Path file, Workspace workspace) {
    CaptureFormat format = CaptureFormat.forFile(file);
    OutputOptions.write(
        file,
        out -> {
          long saved = query.save(format, out);
          if (saved == 0) {
            console.warn("No packet matched, so the saved capture is empty.");
          }
          explainIfNone(saved, query, workspace);
        },
        console);
  }
}
