package org.nightjar.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.nightjar.cli.Console;
import org.nightjar.engine.InputException;
import org.nightjar.engine.export.Format;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeText;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recording.Content;
import org.nightjar.recording.FolderUsage;
import org.nightjar.recording.Recording.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Tell whether a recording runs, what it holds and what it has lost.",
    footer = {"%nExamples:", "  nightjar status night", "  nightjar status night --format jsonl"})
public final class StatusCommand implements Runnable {
  private record Field(String name, Column.Type type, @Nullable Object value) {}

  private static final int MOST_DAMAGE = 10;

  private final Console console;

  @Parameters(paramLabel = "DIR", description = "The recording's folder.")
  private @Nullable Path folder;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table for people; tsv, csv or jsonl for one row of fields.")
  private Format format = Format.TABLE;

  StatusCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    try {
      RecordingStatus status = RecordingStatus.of(requireNonNull(folder));
      if (format == Format.TABLE) {
        console.print(out -> out.write(forPeople(status).getBytes(UTF_8)));
      } else {
        writeRow(fields(status), status.zone());
      }
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private static String forPeople(RecordingStatus status) {
    Manifest manifest = status.manifest();
    ZoneId zone = status.zone();
    StringBuilder text = new StringBuilder();
    add(text, "State", List.of(state(status)));
    add(
        text,
        "Started",
        List.of(
            TimeText.dateTime(manifest.getStartEpochNs(), zone, 0)
                + " "
                + TimeText.zone(zone)
                + " on "
                + manifest.getHost()));
    if (status.state() == State.RUNNING && manifest.getDurationNs() > 0) {
      long end = manifest.getStartEpochNs() + manifest.getDurationNs();
      add(text, "Ends", List.of(TimeText.dateTime(end, zone, 0)));
    }
    add(text, "Sources", status.sources());
    add(text, "Sampling", status.sampling().stream().toList());
    add(
        text,
        "Size",
        List.of(StatusText.size(status.usage()), StatusText.contents(status.usage())));
    add(
        text,
        "Cap holds",
        StatusText.packetsHeld(status.usage(), status.length()).stream().toList());
    add(text, "Given up", status.givenUp());
    add(text, "Trouble", status.troubles());
    add(text, "Damage", firstFew(status.damage()));
    return text.toString();
  }

  private static List<String> firstFew(List<String> damage) {
    List<String> shown = new ArrayList<>(damage.subList(0, Math.min(MOST_DAMAGE, damage.size())));
    if (damage.size() > MOST_DAMAGE) {
      shown.add("And " + (damage.size() - MOST_DAMAGE) + " more.");
    }
    return shown;
  }

  private static String state(RecordingStatus status) {
    String length = Durations.format(status.length().toNanos());
    return switch (status.state()) {
      case RUNNING -> "running for " + length;
      case FINISHED -> "finished after " + length + ". " + status.reason().orElse("");
      case CRASHED -> "crashed after about " + length + ", or a copy; what it holds can be opened.";
    };
  }

  private static void add(StringBuilder text, String label, List<String> lines) {
    String shown = label;
    for (String line : lines) {
      if (!line.isEmpty()) {
        text.append("%-11s%s\n".formatted(shown, PlainText.escape(line.strip())));
        shown = "";
      }
    }
  }

  private static List<Field> fields(RecordingStatus status) {
    FolderUsage usage = status.usage();
    List<Field> fields = new ArrayList<>();
    fields.add(
        new Field("state", Column.Type.TEXT, status.state().name().toLowerCase(Locale.ROOT)));
    fields.add(new Field("host", Column.Type.TEXT, status.manifest().getHost()));
    fields.add(new Field("start", Column.Type.TIME, status.manifest().getStartEpochNs()));
    fields.add(number("length_ns", status.length().toNanos()));
    fields.add(number("bytes", usage.bytes()));
    fields.add(
        number("max_bytes", usage.maxBytes() == FolderUsage.NO_CAP ? null : usage.maxBytes()));
    for (Content content : Content.values()) {
      fields.add(number(content.word() + "_bytes", usage.held(content)));
    }
    fields.add(
        number(
            "packets_held_ns",
            usage.packetsHeld(status.length()).map(Duration::toNanos).orElse(null)));
    fields.add(number("given_up_bytes", status.count(Kind.DATA_GIVEN_UP)));
    fields.add(number("dropped_packets", status.count(Kind.PACKETS_DROPPED)));
    fields.add(number("failures", status.occurrences(Kind.SOURCE_FAILED)));
    fields.add(number("disk_was_full", Math.min(1, status.occurrences(Kind.DISK_FULL))));
    fields.add(number("damage", (long) status.damage().size()));
    return fields;
  }

  private static Field number(String name, @Nullable Long value) {
    return new Field(name, Column.Type.INTEGER, value);
  }

  private void writeRow(List<Field> fields, ZoneId zone) {
    List<Column> columns =
        fields.stream().map(field -> Column.of(field.name, field.name, field.type, 1)).toList();
    PageBuilder row = new PageBuilder(columns);
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).value instanceof String text) {
        row.cell(i).add(text);
      } else if (fields.get(i).value instanceof Long number) {
        row.cell(i).add(number);
      }
    }
    row.endRow();
    console.print(out -> format.write(Rows.of(row.build()), columns, zone, out));
  }
}
