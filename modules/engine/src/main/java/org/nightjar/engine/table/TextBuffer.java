package org.nightjar.engine.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing, reusable run of UTF-8 bytes. */
public final class TextBuffer {
  private byte[] bytes = new byte[64];
  private int length;

  /** Valid up to {@link #length}, until the next append. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  public void append(char ascii) {
    reserve(1);
    bytes[length++] = (byte) ascii;
  }

  public void append(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    append(encoded, 0, encoded.length);
  }

  public void append(byte[] source, int from, int end) {
    reserve(end - from);
    System.arraycopy(source, from, bytes, length, end - from);
    length += end - from;
  }

  /** Appends {@code value} divided by ten to the power of {@code decimals}, exactly. */
  public void appendDecimal(long value, int decimals) {
    int room = 22;
    reserve(room);
    int end = length + room;
    int at = end;
    // Negative, since Long.MIN_VALUE has no positive twin.
    long rest = value < 0 ? value : -value;
    for (int digit = 0; rest != 0 || digit <= decimals; digit++) {
      if (digit == decimals && decimals > 0) {
        bytes[--at] = '.';
      }
      bytes[--at] = (byte) ('0' - rest % 10);
      rest /= 10;
    }
    if (value < 0) {
      bytes[--at] = '-';
    }
    System.arraycopy(bytes, at, bytes, length, end - at);
    length += end - at;
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + more, bytes.length * 2));
    }
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }
}
