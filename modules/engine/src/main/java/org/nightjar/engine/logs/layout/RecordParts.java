package org.nightjar.engine.logs.layout;

import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.Slice;

/** One record's place in some bytes, and what a {@link RecordParser} found in it. Reused. */
public final class RecordParts {
  byte[] bytes = new byte[0];
  int start;
  int end;

  /** Both are {@link #start} if it has no stamp. */
  int stampStart;

  int stampEnd;

  private byte lineEnd;

  public Level level = Level.NONE;
  public final Slice thread = new Slice();
  public final Slice logger = new Slice();
  public final Slice message = new Slice();

  public void place(Slice text, byte lineEndByte, int stampFrom, int stampUntil) {
    // As in Slice.set, a store that changes nothing is not free.
    if (bytes != text.bytes()) {
      bytes = text.bytes();
    }
    start = text.start();
    end = text.end();
    lineEnd = lineEndByte;
    stampStart = stampFrom;
    stampEnd = stampUntil;
  }

  int firstLineEnd() {
    return endOfLine(stampEnd);
  }

  int endOfLine(int from) {
    int found = Bytes.find(lineEnd, bytes, from, end);
    return found > from && bytes[found - 1] == '\r' ? found - 1 : found;
  }

  /** The start of the line after the one that holds {@code at}, or the record's end. */
  int nextLine(int at) {
    return Math.min(Bytes.find(lineEnd, bytes, at, end) + 1, end);
  }

  void clearFindings() {
    level = Level.NONE;
    thread.clear();
    logger.clear();
    message.set(bytes, start, end);
  }
}
