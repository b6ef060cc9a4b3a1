package org.nightjar.engine.logs;

import java.io.IOException;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.logs.layout.LogLayout;

/** Finds the next record from any place in a log, which is how a log is cut into chunks. */
final class RecordSeeker {
  private static final int FIRST_WINDOW = 4 << 10;

  private final LogBytes bytes;
  private final byte lineEnd;
  private final long size;
  private byte[] window = new byte[FIRST_WINDOW];
  private long windowOffset;
  private int length;
  private boolean found;

  final RecordStarts starts;

  RecordSeeker(LogBytes bytes, LogLayout layout, long size) {
    this.bytes = bytes;
    this.lineEnd = layout.lineEnd();
    this.size = size;
    this.starts = new RecordStarts(layout);
  }

  /**
   * The offset of the first record that starts from {@code from} up to {@code until}. If there is
   * none: the log's end if that comes first, else the start of a line or {@code until} itself.
   */
  long next(long from, long until) throws IOException {
    long stop = Math.min(until, size);
    long lastLine = stop;
    long line = from == 0 ? 0 : endOfLine(from - 1, stop, /* keep= */ false) + 1;
    while (line < stop) {
      long end = endOfLine(line, stop, /* keep= */ true);
      boolean whole = end < stop || stop == size;
      if (whole
          && starts.opens(
              window, (int) (line - windowOffset), (int) (end - windowOffset), length)) {
        found = true;
        return line;
      }
      lastLine = line;
      line = end + 1;
    }
    found = false;
    return stop == size ? size : lastLine;
  }

  /** Whether the last answer was a record's offset, whose stamp {@link #starts} then holds. */
  boolean found() {
    return found;
  }

  /** With {@code keep}, the window then holds the line from its start. */
  private long endOfLine(long line, long stop, boolean keep) throws IOException {
    long from = line;
    while (from < stop) {
      if (from < windowOffset || from >= windowOffset + length) {
        long start = keep ? line : from;
        int wanted =
            (int)
                Math.min(
                    Math.max(
                        FIRST_WINDOW, keep ? 4 * (from - line) : Math.min(from - line, 1 << 20)),
                    stop - start);
        window = wanted > window.length ? new byte[wanted] : window;
        windowOffset = start;
        length = bytes.fill(start, window, 0, wanted);
        if (length < wanted) {
          throw LogBytes.shrunk();
        }
      }
      int end = Bytes.find(lineEnd, window, (int) (from - windowOffset), length);
      from = windowOffset + end;
      if (end < length) {
        break;
      }
    }
    return Math.min(from, stop);
  }
}
