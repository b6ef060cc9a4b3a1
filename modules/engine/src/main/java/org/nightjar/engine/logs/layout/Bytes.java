package org.nightjar.engine.logs.layout;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.nightjar.engine.time.Ascii;

/** Searches bytes a word at a time. */
public final class Bytes {
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f * ONES;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  /** The eight bytes from {@code at}, the first of them lowest. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** The index of the first such byte, or {@code limit}. */
  public static int find(byte wanted, byte[] bytes, int from, int limit) {
    long pattern = (wanted & 0xff) * ONES;
    int at = from;

    while (limit - at >= 2 * Long.BYTES) {
      long first = word(bytes, at) ^ pattern;
      long second = word(bytes, at + Long.BYTES) ^ pattern;
      first = (first - ONES) & ~first & ~LOW_BITS;
      second = (second - ONES) & ~second & ~LOW_BITS;
      if ((first | second) != 0) {
        int bits = Long.numberOfTrailingZeros(first);
        return at + ((bits + (bits >> 6) * Long.numberOfTrailingZeros(second)) >> 3);
      }
      at += 2 * Long.BYTES;
    }
    while (at < limit && bytes[at] != wanted) {
      at++;
    }
    return Math.min(at, limit);
  }

  public static boolean contains(byte wanted, byte[] bytes, int from, int limit) {
    return find(wanted, bytes, from, limit) < limit;
  }

  /** The index after the last such byte before {@code end}, or {@code from}. */
  public static int afterLast(byte wanted, byte[] bytes, int from, int end) {
    int at = end;
    while (at > from && bytes[at - 1] != wanted) {
      at--;
    }
    return at;
  }

  /** Whether there is more than spacing and punctuation. */
  public static boolean hasText(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && bytes[at] >= 0 && !Ascii.isLetter(bytes[at]) && !Ascii.isDigit(bytes[at])) {
      at++;
    }
    return at < end;
  }
}
