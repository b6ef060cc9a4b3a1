package org.nightjar.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads the two commonest spellings eight bytes at a time. Whatever these refuse is left to the
 * general parser, which gives the same answer for whatever they accept.
 */
final class FixedWidthStamps {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long HIGH_BITS = 0x8080808080808080L;

  // Each shape is what eight bytes must look like, with 0 for any digit. Its headroom, added to a
  // byte's difference from the shape, sets the byte's high bit unless the difference is allowed.
  private static final long DIGITS = shape("00000000");
  private static final long DIGITS_HEADROOM = headroom("00000000");
  private static final long YEAR_MONTH = shape("0000-00-");
  private static final long YEAR_MONTH_HEADROOM = headroom("0000-00-");
  private static final long CLOCK = shape("00:00:00");
  private static final long CLOCK_HEADROOM = headroom("00:00:00");

  private FixedWidthStamps() {}

  /** {@code 20250301140000}. Returns the index after it, or -1. */
  static int compact(byte[] bytes, int at, int limit, Stamp stamp) {
    int end = at + 14;
    if (end > limit || Ascii.isDigit(Ascii.at(bytes, end, limit))) {
      return -1;
    }
    long date = pairs(bytes, at, DIGITS, DIGITS_HEADROOM);
    long clock = pairs(bytes, at + 6, DIGITS, DIGITS_HEADROOM);
    return (date | clock) >= 0
            && stamp.setDate(pair(date, 0) * 100 + pair(date, 2), pair(date, 4), pair(date, 6))
            && stamp.setClock(pair(clock, 2), pair(clock, 4), pair(clock, 6))
        ? end
        : -1;
  }

  /** {@code 2025-03-01 14:00:00}, or with a T for the space. Returns the index after it, or -1. */
  static int iso(byte[] bytes, int at, int limit, Stamp stamp) {
    int end = at + 19;
    if (end > limit || (bytes[at + 10] != ' ' && bytes[at + 10] != 'T')) {
      return -1;
    }
    long date = pairs(bytes, at, YEAR_MONTH, YEAR_MONTH_HEADROOM);
    long clock = pairs(bytes, at + 11, CLOCK, CLOCK_HEADROOM);
    return (date | clock) >= 0
            && stamp.setDate(
                pair(date, 0) * 100 + pair(date, 2),
                pair(date, 5),
                Ascii.twoDigits(bytes, at + 8, limit))
            && stamp.setClock(pair(clock, 0), pair(clock, 3), pair(clock, 6))
        ? end
        : -1;
  }

  /** {@code .123} or {@code ,123}, added to the time. Returns the index after it, or -1. */
  static int millis(byte[] bytes, int at, int limit, boolean afterComma, Stamp stamp) {
    if (at + 4 > limit || Ascii.isDigit(Ascii.at(bytes, at + 4, limit))) {
      return -1;
    }
    int mark = bytes[at];
    int hundreds = bytes[at + 1] - '0';
    int rest = Ascii.twoDigits(bytes, at + 2, limit);
    if ((hundreds | (9 - hundreds) | rest) < 0 || (mark != '.' && (mark != ',' || !afterComma))) {
      return -1;
    }
    stamp.nanoOfDay += (hundreds * 100 + rest) * Nanos.MILLISECOND;
    stamp.commaDigits = mark == ',' ? 3 : 0;
    return at + 4;
  }

  /** In each byte, the number that it and the next digit spell; or -1 if the shape is wrong. */
  private static long pairs(byte[] bytes, int at, long shape, long headroom) {
    long digits = (long) WORDS.get(bytes, at) ^ shape;
    return (((digits + headroom) | digits) & HIGH_BITS) == 0 ? digits * 10 + (digits >>> 8) : -1;
  }

  private static int pair(long pairs, int index) {
    return (int) (pairs >>> (8 * index)) & 0xff;
  }

  private static long shape(String text) {
    return (long) WORDS.get(text.getBytes(UTF_8), 0);
  }

  private static long headroom(String text) {
    byte[] room = new byte[Long.BYTES];
    for (int i = 0; i < room.length; i++) {
      room[i] = (byte) (text.charAt(i) == '0' ? 0x7f - 9 : 0x7f);
    }
    return (long) WORDS.get(room, 0);
  }
}
