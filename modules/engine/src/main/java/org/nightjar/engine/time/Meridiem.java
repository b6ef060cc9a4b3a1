package org.nightjar.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The marks of a twelve-hour clock. */
final class Meridiem {
  /** Morning and afternoon in turn, in the languages that put them before the time. */
  private static final byte[][] LEADING = {
    bytes("上午"), bytes("下午"), bytes("午前"), bytes("午後"), bytes("오전"), bytes("오후")
  };

  /** What Java writes before AM and PM since version 20. */
  private static final byte[] NARROW_SPACE = bytes("\u202f");

  private static final byte[] NO_BREAK_SPACE = bytes("\u00a0");

  static final int LEADING_BYTES = 6;

  private Meridiem() {}

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  /** 0 for morning, 1 for afternoon, and -1 if no such word starts here. */
  static int leading(byte[] bytes, int at, int limit) {
    for (int i = 0; i < LEADING.length; i++) {
      if (Ascii.startsWith(bytes, at, limit, LEADING[i])) {
        return i % 2;
      }
    }
    return -1;
  }

  /** Applies an AM or PM that follows the time, and returns the index after it, or {@code at}. */
  static int read(byte[] bytes, int at, int limit, Stamp stamp) {
    int from = afterSpace(bytes, at, limit);
    int half = Ascii.at(bytes, from, limit) | 0x20;
    if (half != 'a' && half != 'p') {
      return at;
    }
    boolean dotted = Ascii.at(bytes, from + 1, limit) == '.';
    int m = dotted ? afterSpace(bytes, from + 2, limit) : from + 1;
    int next = Ascii.at(bytes, m + 1, limit);
    boolean ends =
        dotted
            ? next == '.'
            : !Ascii.isLetter(next) && !Ascii.isDigit(next) && next != '.' && next != '_';
    return (Ascii.at(bytes, m, limit) | 0x20) == 'm' && ends && apply(half == 'p', stamp)
        ? m + (dotted ? 2 : 1)
        : at;
  }

  /** Tells whether the hour is one that such a clock has. */
  static boolean apply(boolean afternoon, Stamp stamp) {
    long hour = stamp.nanoOfDay / Nanos.HOUR;
    if (hour > 12) {
      return false;
    }
    stamp.nanoOfDay += ((afternoon ? 12 : 0) - (hour == 12 ? 12 : 0)) * Nanos.HOUR;
    return true;
  }

  static int afterSpace(byte[] bytes, int at, int limit) {
    int c = Ascii.at(bytes, at, limit);
    if (c >= 0) {
      return c == ' ' ? at + 1 : at;
    }
    return Ascii.startsWith(bytes, at, limit, NARROW_SPACE)
        ? at + NARROW_SPACE.length
        : Ascii.startsWith(bytes, at, limit, NO_BREAK_SPACE) ? at + NO_BREAK_SPACE.length : at;
  }
}
