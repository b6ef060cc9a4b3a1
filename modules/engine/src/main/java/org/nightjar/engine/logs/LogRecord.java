package org.nightjar.engine.logs;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.logs.layout.Decoration;
import org.nightjar.engine.logs.layout.FieldCursor;
import org.nightjar.engine.logs.layout.LogLayout;
import org.nightjar.engine.logs.layout.RecordParser;
import org.nightjar.engine.logs.layout.RecordParts;
import org.nightjar.engine.time.Stamp;

/**
 * A cursor on one log record, which parses only what is asked for. What it returns lasts until it
 * moves on. A part that the record does not have is empty.
 */
public final class LogRecord {
  /** The time of lines that come before any stamp. */
  public static final long NO_TIME = Long.MIN_VALUE;

  static final int UNKNOWN = -1;

  private final LogLayout layout;
  private final RecordParser parser;
  private final RecordParts parts = new RecordParts();
  private final Stamp stamp = new Stamp();
  private final Slice raw = new Slice();
  private final Slice plain = new Slice();
  private final Slice value = new Slice();
  private int stampStart;
  private int stampEnd;
  private boolean trimmed;
  private boolean cleaned;
  private boolean placed;
  private boolean parsed;
  private long time;
  private long line;

  LogRecord(LogLayout layout) {
    this.layout = layout;
    this.parser = layout.parsers().get();
  }

  /** The stamp's place may be {@link #UNKNOWN}. */
  void load(byte[] bytes, int start, int end, int stampFrom, int stampUntil) {
    raw.set(bytes, start, end);
    stampStart = stampFrom;
    stampEnd = stampUntil;
    trimmed = cleaned = placed = parsed = false;
  }

  void locate(long recordTime, long firstLine) {
    time = recordTime;
    line = firstLine;
  }

  /** Epoch nanoseconds, or {@link #NO_TIME}. It is not yet known to a {@link RecordMatcher}. */
  public long time() {
    return time;
  }

  /** The number of its first line, from 1. It is not yet known to a {@link RecordMatcher}. */
  public long line() {
    return line;
  }

  /** The record where it lies, without the line ends and empty lines that follow it. */
  public Slice written() {
    if (!trimmed) {
      trimmed = true;
      trim();
    }
    return raw;
  }

  /** The same without colour codes. */
  public Slice text() {
    if (!cleaned) {
      cleaned = true;
      Slice coloured = written();
      Decoration.strip(coloured.bytes(), coloured.start(), coloured.end(), plain);
    }
    return plain;
  }

  /** A spreadsheet saves an empty row as its separators alone. */
  private void trim() {
    byte[] bytes = raw.bytes();
    int start = Decoration.afterLeading(bytes, raw.start(), raw.end());
    int end = raw.end();
    for (int at = end - 1; at > start && isFiller(bytes[at]); at--) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        end = at;
      }
    }
    raw.set(bytes, start, end);
  }

  private static boolean isFiller(byte c) {
    return (c >= 0 && c <= ' ') || c == ',' || c == ';';
  }

  private void place() {
    if (placed) {
      return;
    }
    placed = true;
    if (text().length() != raw.length() || stampStart == UNKNOWN || stampEnd > raw.end()) {
      boolean found =
          parser.findStamp(plain.bytes(), plain.start(), firstLineEnd(), plain.end(), stamp);
      stampStart = found ? stamp.start() : plain.start();
      stampEnd = found ? stamp.end() : plain.start();
    }
    parts.place(plain, layout.lineEnd(), stampStart, stampEnd);
  }

  private int firstLineEnd() {
    int end = Bytes.find(layout.lineEnd(), plain.bytes(), plain.start(), plain.end());
    return RecordStarts.withoutReturn(plain.bytes(), plain.start(), end);
  }

  boolean startsLikeRecord() {
    place();
    return stampEnd > stampStart
        || parser.looksLikeRecord(plain.bytes(), plain.start(), firstLineEnd());
  }

  /** The part of {@link #text} that gave the time. */
  Slice stamp() {
    place();
    value.set(plain.bytes(), stampStart, stampEnd);
    return value;
  }

  private RecordParts parts() {
    if (!parsed) {
      place();
      parser.parse(parts);
      parsed = true;
    }
    return parts;
  }

  public Level level() {
    if (!placed && stampStart != UNKNOWN) {
      parts.place(raw, layout.lineEnd(), stampStart, stampEnd);
      Level level = parser.quickLevel(parts);
      if (level != null) {
        return level;
      }
    }
    return parts().level;
  }

  public Slice thread() {
    return parts().thread;
  }

  public Slice logger() {
    return parts().logger;
  }

  /** What follows the header, or the value of the message's key, with the lines below it. */
  public Slice message() {
    return parts().message;
  }

  /** The value of a named field, which lasts until the next is asked for. */
  public @Nullable Slice field(byte[] key) {
    place();
    FieldCursor fields = parser.fields(parts);
    if (!fields.seek(key)) {
      return null;
    }
    fields.value(value);
    return value;
  }

  /** {@code keyAndValue} must not ask this record for anything else. */
  public void forEachField(BiConsumer<Slice, Slice> keyAndValue) {
    place();
    for (FieldCursor fields = parser.fields(parts); fields.next(); ) {
      if (!fields.isGroup()) {
        fields.value(value);
        keyAndValue.accept(fields.key(), value);
      }
    }
  }
}
