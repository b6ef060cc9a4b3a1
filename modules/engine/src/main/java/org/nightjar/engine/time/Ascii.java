package org.nightjar.engine.time;

/** Reads digits and letters from bytes. Every method is safe at and past its {@code limit}. */
public final class Ascii {
  private Ascii() {}

  /** The byte at {@code at}, or 0 past the limit. */
  public static int at(byte[] bytes, int at, int limit) {
    return at < limit ? bytes[at] : 0;
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  public static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  /** The number that two digits spell, or -1. */
  static int twoDigits(byte[] bytes, int at, int limit) {
    if (at + 2 > limit) {
      return -1;
    }
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
  }

  /** The number that four digits spell, or -1. */
  static int fourDigits(byte[] bytes, int at, int limit) {
    int high = twoDigits(bytes, at, limit);
    int low = twoDigits(bytes, at + 2, limit);
    return (high | low) < 0 ? -1 : high * 100 + low;
  }

  /** The number that one or two digits spell, or -1. {@link #shortWidth} tells how many. */
  static int shortNumber(byte[] bytes, int at, int limit) {
    int two = twoDigits(bytes, at, limit);
    if (two >= 0) {
      return two;
    }
    return isDigit(at(bytes, at, limit)) ? bytes[at] - '0' : -1;
  }

  static int shortWidth(byte[] bytes, int at, int limit) {
    return isDigit(at(bytes, at + 1, limit)) ? 2 : 1;
  }

  public static boolean isBlank(int c) {
    return c == ' ' || c == '\t';
  }

  public static int afterBlanks(byte[] bytes, int at, int limit) {
    int end = at;
    while (end < limit && isBlank(bytes[end])) {
      end++;
    }
    return end;
  }

  public static int afterDigits(byte[] bytes, int at, int limit) {
    int end = at;
    while (end < limit && isDigit(bytes[end])) {
      end++;
    }
    return end;
  }

  /** The number that the digits from {@code at} to {@code end} spell. */
  public static long number(byte[] bytes, int at, int end) {
    long number = 0;
    for (int i = at; i < end; i++) {
      number = number * 10 + bytes[i] - '0';
    }
    return number;
  }

  public static boolean startsWith(byte[] bytes, int at, int limit, byte[] prefix) {
    boolean same = limit - at >= prefix.length;
    for (int i = 0; same && i < prefix.length; i++) {
      same = bytes[at + i] == prefix[i];
    }
    return same;
  }

  /** The index after the run of letters that starts at {@code at}. */
  public static int afterLetters(byte[] bytes, int at, int limit) {
    int end = at;
    while (isLetter(at(bytes, end, limit))) {
      end++;
    }
    return end;
  }

  /** Whether the letters from {@code at} to {@code end} begin the lower-case {@code word}. */
  static boolean begins(String word, byte[] bytes, int at, int end) {
    if (end - at > word.length()) {
      return false;
    }
    for (int i = at; i < end; i++) {
      if ((bytes[i] | 0x20) != word.charAt(i - at)) {
        return false;
      }
    }
    return true;
  }
}
