package org.nightjar.engine.logs;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Walks through the lines of a log in a fixed buffer. Of a line longer than the buffer it offers
 * only the start, which is where everything that indexing needs is.
 */
final class LineReader {
  private static final int CAPACITY = 256 << 10;
  private static final int KEPT_OF_LONG_LINE = 4 << 10;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final LogBytes content;
  private final byte lineEnd;
  private long bufferOffset;
  private int position;
  private int filled;

  final byte[] buffer = new byte[CAPACITY];

  /** The current line in {@link #buffer}, without its line end. */
  int start;

  int end;

  /** Where the current line starts in the log. */
  long offset;

  /** Counts from 1. */
  long number;

  LineReader(LogBytes content, byte lineEnd) {
    this.content = content;
    this.lineEnd = lineEnd;
  }

  /** Where the line after the current one starts in the log. */
  long nextOffset() {
    return bufferOffset + position;
  }

  long bytesSeen() {
    return bufferOffset + filled;
  }

  /** False if there is no further line for now. A growing log may have one later. */
  boolean next() throws IOException {
    int found = indexOf(lineEnd, buffer, position, filled);
    if (found < 0) {
      return nextAfterRefill();
    }
    take(found, found + 1);
    return true;
  }

  private void take(int lineEndAt, int next) {
    start = position;
    end = lineEndAt > start && buffer[lineEndAt - 1] == '\r' ? lineEndAt - 1 : lineEndAt;
    offset = bufferOffset + position;
    number++;
    position = next;
  }

  private boolean nextAfterRefill() throws IOException {
    // Asked before reading, or bytes written in between would be cut off from their line.
    boolean growing = content.isGrowing();
    bufferOffset += position;
    position = 0;
    filled = content.fill(bufferOffset, buffer, 0, CAPACITY);
    int found = indexOf(lineEnd, buffer, 0, filled);
    if (found >= 0) {
      take(found, found + 1);
      return true;
    }
    if (filled == CAPACITY) {
      return takeLongLine(growing);
    }
    if (filled == 0 || growing) {
      return false;
    }
    take(filled, filled);
    return true;
  }

  private boolean takeLongLine(boolean growing) throws IOException {
    long searched = bufferOffset + CAPACITY;
    int found;
    int count;
    do {
      count = content.fill(searched, buffer, KEPT_OF_LONG_LINE, CAPACITY - KEPT_OF_LONG_LINE);
      found = indexOf(lineEnd, buffer, KEPT_OF_LONG_LINE, KEPT_OF_LONG_LINE + count);
      searched += found < 0 ? count : found + 1 - KEPT_OF_LONG_LINE;
    } while (found < 0 && count > 0);
    filled = 0;
    if (found < 0 && growing) {
      return false;
    }
    take(KEPT_OF_LONG_LINE, 0);
    bufferOffset = searched;
    return true;
  }

  /** Searches eight bytes at a time. Returns -1 if the byte is not there. */
  static int indexOf(byte wanted, byte[] bytes, int from, int limit) {
    long pattern = wanted * ONES;
    int at = from;
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      long differences = (long) WORDS.get(bytes, at) ^ pattern;
      long zeroBytes = (differences - ONES) & ~differences & (ONES << 7);
      if (zeroBytes != 0) {
        return at + (Long.numberOfTrailingZeros(zeroBytes) >> 3);
      }
    }
    for (; at < limit; at++) {
      if (bytes[at] == wanted) {
        return at;
      }
    }
    return -1;
  }
}
