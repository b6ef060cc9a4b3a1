package org.nightjar.engine.logs;

import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.logs.layout.Decoration;
import org.nightjar.engine.logs.layout.LogLayout;
import org.nightjar.engine.logs.layout.RecordParser;
import org.nightjar.engine.logs.layout.RepeatedStamp;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.Stamp;

/** Tells the lines that start a record from those that continue one. For one thread at a time. */
final class RecordStarts {
  /** Enough of a line to hold its stamp, however long the message of a JSON record before it. */
  private static final int LONGEST_STRIPPED = 1 << 20;

  private final RecordParser parser;
  private final boolean timed;
  private final boolean coloured;
  private final Slice plain = new Slice();

  private final RepeatedStamp repeated = new RepeatedStamp();
  private final boolean remembers;
  private final byte lineEndByte;
  private int repeatedForm;
  private long lastSecond;

  // The record whose fields' end was last looked for, and that end.
  private int measuredRecord = LogRecord.UNKNOWN;
  private int endOfFields;

  /** The last one that was parsed. */
  final Stamp stamp = new Stamp();

  /** The {@link Stamp#local} of the last line that started a record, in a log that has stamps. */
  long local;

  int form;

  /** Where the line last given to {@link #opensLine} ends. */
  int lineEnd;

  /** Its stamp's place, or {@link LogRecord#UNKNOWN}. */
  int stampStart = LogRecord.UNKNOWN;

  int stampEnd;

  RecordStarts(LogLayout layout) {
    parser = layout.parsers().get();
    timed = layout.timed();
    coloured = layout.coloured();
    lineEndByte = layout.lineEnd();
    remembers = timed && !coloured && parser.stampsStandAlone();
  }

  /** As {@link #opens}, for the lines of a chunk in turn, whose ends it also finds. */
  boolean opensLine(byte[] bytes, int start, int limit) {
    if (!repeated.begins(bytes, start, limit)) {
      return opensUnlike(bytes, start, limit);
    }
    local = repeated.local(bytes, start);
    form = repeatedForm;
    stampStart = start + repeated.stampStart();
    stampEnd = start + repeated.stampEnd();
    lineEnd = Bytes.find(lineEndByte, bytes, stampEnd, limit);
    return true;
  }

  private boolean opensUnlike(byte[] bytes, int start, int limit) {
    lineEnd = Bytes.find(lineEndByte, bytes, start, limit);
    if (!opens(bytes, start, lineEnd, limit)) {
      return false;
    }
    local = stamp.local();
    form = timed ? stamp.form() : Chunk.UNSTAMPED;
    // In a quiet log no second repeats, and remembering each would only cost time.
    long second = local / Nanos.SECOND;
    if (remembers && stampStart != LogRecord.UNKNOWN && second == lastSecond) {
      repeated.remember(bytes, start, withoutReturn(bytes, start, lineEnd), stamp);
      repeatedForm = form;
    }
    lastSecond = second;
    return true;
  }

  /** Called before the lines of each chunk. */
  void beginChunk() {
    measuredRecord = LogRecord.UNKNOWN;
  }

  /**
   * Whether the line that {@link #opensLine} has just turned down is a record of named fields that
   * lacks its time.
   *
   * @param previous where the record above it starts, or {@link LogRecord#UNKNOWN}
   */
  boolean opensWithoutStamp(byte[] bytes, int previous, int start, int limit) {
    if (!timed || !parser.looksLikeRecord(plain.bytes(), plain.start(), plain.end())) {
      return false;
    }
    if (previous == LogRecord.UNKNOWN) {
      return true;
    }
    if (previous != measuredRecord) {
      measuredRecord = previous;
      int end = withoutReturn(bytes, previous, Bytes.find(lineEndByte, bytes, previous, limit));
      endOfFields =
          parser.endOfFields(bytes, Decoration.afterLeading(bytes, previous, end), end, limit);
    }
    return start >= endOfFields;
  }

  static int withoutReturn(byte[] bytes, int start, int end) {
    return end > start && bytes[end - 1] == '\r' ? end - 1 : end;
  }

  /** {@code limit} is how far the bytes go. */
  boolean opens(byte[] bytes, int start, int endOfLine, int limit) {
    int end = withoutReturn(bytes, start, endOfLine);
    if (timed && !coloured && parser.findStamp(bytes, start, end, limit, stamp)) {
      stampStart = stamp.start();
      stampEnd = stamp.end();
      return true;
    }
    return opensOtherwise(bytes, start, end);
  }

  private boolean opensOtherwise(byte[] bytes, int start, int end) {
    int text = Decoration.afterLeading(bytes, start, end);
    if (!timed) {
      return text < end && !Ascii.isBlank(bytes[text]);
    }
    int stop = Math.min(end, text + LONGEST_STRIPPED);
    Decoration.strip(bytes, text, stop, plain);
    boolean found =
        (coloured || plain.length() != stop - start)
            && parser.findStamp(plain.bytes(), plain.start(), plain.end(), plain.end(), stamp);
    stampStart = found ? LogRecord.UNKNOWN : stampStart;
    return found;
  }
}
