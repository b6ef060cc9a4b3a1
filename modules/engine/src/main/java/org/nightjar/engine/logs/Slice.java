package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.nightjar.engine.time.Ascii;

/**
 * Some UTF-8, which may be invalid: part of another's bytes, or put together in a buffer of its
 * own. It is reused, so what it holds lasts only until its owner moves on.
 */
public final class Slice {
  private static final byte[] NOTHING = {};

  private byte[] own = NOTHING;
  private byte[] bytes = NOTHING;
  private int start;
  private int end;

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  public boolean isEmpty() {
    return end == start;
  }

  public boolean is(byte[] other) {
    return other.length == length() && Ascii.startsWith(bytes, start, end, other);
  }

  public void set(byte[] source, int from, int until) {
    // Storing a reference marks the collector's card table, which threads would contend for.
    if (bytes != source) {
      bytes = source;
    }
    start = from;
    end = until;
  }

  public void clear() {
    set(own, 0, 0);
  }

  /** Keeps only the first bytes. */
  public void cut(int length) {
    end = start + length;
  }

  public void append(byte[] source, int from, int until) {
    makeRoom(until - from);
    System.arraycopy(source, from, own, end, until - from);
    end += until - from;
  }

  public void append(char ascii) {
    makeRoom(1);
    own[end++] = (byte) ascii;
  }

  private void makeRoom(int more) {
    if (bytes == own && end + more <= own.length) {
      return;
    }
    int length = length();
    if (length + more > own.length) {
      own = new byte[Math.max(length + more, own.length * 2)];
    }
    System.arraycopy(bytes, start, own, 0, length);
    set(own, 0, length);
  }

  @Override
  public String toString() {
    return new String(bytes, start, length(), UTF_8);
  }
}
