package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.export.PlainText;

/**
 * What a time format, or the layout that was worked out, makes of a log's first lines.
 *
 * @param description the layout in a few words
 * @param assumptions a sentence for each guess that the user should know of
 */
public record LogPreview(String description, List<String> assumptions, List<Line> lines) {
  /**
   * A line that continues a record has {@link LogRecord#NO_TIME} and no parts.
   *
   * @param stampStart an index into the text, equal to {@code stampEnd} if the line has no stamp
   */
  public record Line(
      long number,
      String text,
      int stampStart,
      int stampEnd,
      long time,
      Level level,
      String thread,
      String message) {}

  private static final int MOST_LINES = 50;
  private static final int LONGEST_LINE = 1000;

  static LogPreview of(Log log) throws IOException {
    List<Line> lines = new ArrayList<>();
    try (LogPass pass = LogPass.withText(log, RecordFilter.ALL)) {
      Chunk chunk = pass.next();
      for (int i = 0; chunk != null && i < chunk.count && lines.size() < MOST_LINES; i++) {
        LogRecord record = chunk.record(i);
        record.locate(chunk.times[i], pass.line(chunk, i));
        add(record, lines);
      }
    }
    return new LogPreview(log.layout().description(), log.assumptions(), List.copyOf(lines));
  }

  private static void add(LogRecord record, List<Line> lines) {
    Slice text = record.text();
    List<String> own =
        text.toString().lines().limit(MOST_LINES - lines.size()).map(LogPreview::cut).toList();
    String first = own.isEmpty() ? "" : own.get(0);
    Slice stamp = record.stamp();
    int stampStart =
        new String(text.bytes(), text.start(), stamp.start() - text.start(), UTF_8).length();
    int stampEnd = stampStart + stamp.toString().length();
    lines.add(
        new Line(
            record.line(),
            first,
            Math.min(stampStart, first.length()),
            Math.min(stampEnd, first.length()),
            record.time(),
            record.level(),
            record.thread().toString(),
            cut(record.message().toString().lines().findFirst().orElse(""))));
    for (int i = 1; i < own.size(); i++) {
      lines.add(
          new Line(record.line() + i, own.get(i), 0, 0, LogRecord.NO_TIME, Level.NONE, "", ""));
    }
  }

  private static String cut(String line) {
    return PlainText.shortened(line, LONGEST_LINE);
  }
}
