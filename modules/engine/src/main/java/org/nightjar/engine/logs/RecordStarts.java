package org.nightjar.engine.logs;

import org.nightjar.engine.logs.layout.Decoration;
import org.nightjar.engine.logs.layout.LogLayout;
import org.nightjar.engine.logs.layout.RecordParser;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Stamp;

/** Tells the lines that start a record from those that continue one. For one thread at a time. */
final class RecordStarts {
  /** Enough of a line to hold its stamp, however long the message of a JSON record before it. */
  private static final int LONGEST_STRIPPED = 1 << 20;

  private final RecordParser parser;
  private final boolean timed;
  private final boolean coloured;
  private final Slice plain = new Slice();

  /** Of the last line that started a record, in a log that has stamps. */
  final Stamp stamp = new Stamp();

  /** That stamp's place, or {@link LogRecord#UNKNOWN}. */
  int stampStart = LogRecord.UNKNOWN;

  int stampEnd;

  RecordStarts(LogLayout layout) {
    parser = layout.parsers().get();
    timed = layout.timed();
    coloured = layout.coloured();
  }

  static int withoutReturn(byte[] bytes, int start, int lineEnd) {
    return lineEnd > start && bytes[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
  }

  /** {@code limit} is how far the bytes go. */
  boolean opens(byte[] bytes, int start, int lineEnd, int limit) {
    int end = withoutReturn(bytes, start, lineEnd);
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
