package org.nightjar.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The ways a timestamp can spell its date. Numbers need not be padded unless they run together. */
public enum DateLayout {
  /** {@code 2025-03-01}, {@code 2025/3/1}, {@code 2025. 3. 1.}, {@code 2025年3月1日}. */
  ISO("yyyy-MM-dd"),
  /** {@code 20250301}. */
  COMPACT("yyyyMMdd"),
  /**
   * {@code 01 Mar 2025}, {@code 1. März 2025}, {@code 01Mar2025}, {@code 01-MAR-25}, {@code 1 Mar}.
   */
  DAY_FIRST("dd MMM yyyy"),
  /** {@code Mar 1, 2025}, {@code Mar/01/2025}, or syslog's {@code Mar 1} without a year. */
  MONTH_FIRST("MMM d yyyy"),
  /** {@code 2025-Mar-01}. */
  YEAR_FIRST("yyyy MMM dd"),
  /** {@code 3/1/2025} or {@code 03-01-25}. */
  MONTH_DAY_YEAR("MM/dd/yyyy"),
  /** {@code 01.03.2025} or {@code 1/3/25}. */
  DAY_MONTH_YEAR("dd/MM/yyyy"),
  /** {@code 25/03/01}. */
  SHORT_YEAR_MONTH_DAY("yy/MM/dd"),
  /** {@code 250301}. */
  SHORT_COMPACT("yyMMdd"),
  /** {@code 03-01}. */
  MONTH_DAY("MM/dd"),
  /** {@code 01.03}. */
  DAY_MONTH("dd/MM"),
  /** {@code 0301}. */
  COMPACT_MONTH_DAY("MMdd"),
  /** No date, only a time of day. */
  NONE("");

  private static final int FIRST_SHORT_YEAR = 70;

  /** Chinese, Japanese and Korean follow each number with its unit. */
  private static final int UNIT_BYTES = 3;

  private static final byte[] OF = " de ".getBytes(UTF_8);

  private final String pattern;

  DateLayout(String pattern) {
    this.pattern = pattern;
  }

  /** One of its spellings, as a Java date pattern. */
  public String pattern() {
    return pattern;
  }

  /** Whether its digits run together, so that those of its time of day may too. */
  boolean isCompact() {
    return this == COMPACT || this == SHORT_COMPACT || this == COMPACT_MONTH_DAY;
  }

  /** Fills in the stamp's date and returns the index after it, or -1. */
  int read(byte[] bytes, int at, int limit, Stamp stamp) {
    return switch (this) {
      case ISO -> iso(bytes, at, limit, stamp);
      case COMPACT -> compact(Ascii.fourDigits(bytes, at, limit), bytes, at + 4, limit, stamp);
      case SHORT_COMPACT ->
          compact(fullYear(Ascii.twoDigits(bytes, at, limit)), bytes, at + 2, limit, stamp);
      case DAY_FIRST -> dayFirst(bytes, at, limit, stamp);
      case MONTH_FIRST -> monthFirst(bytes, at, limit, stamp);
      case YEAR_FIRST -> yearFirst(bytes, at, limit, stamp);
      case MONTH_DAY_YEAR, DAY_MONTH_YEAR, SHORT_YEAR_MONTH_DAY, MONTH_DAY, DAY_MONTH ->
          numbers(bytes, at, limit, stamp);
      case COMPACT_MONTH_DAY ->
          stamp.setDateWithoutYear(
                  Ascii.twoDigits(bytes, at, limit), Ascii.twoDigits(bytes, at + 2, limit))
              ? at + 4
              : -1;
      case NONE -> {
        stamp.setNoDate();
        yield at;
      }
    };
  }

  static int fullYear(int twoDigits) {
    return twoDigits < 0 ? -1 : twoDigits + (twoDigits < FIRST_SHORT_YEAR ? 2000 : 1900);
  }

  private static int compact(int year, byte[] bytes, int at, int limit, Stamp stamp) {
    int month = Ascii.twoDigits(bytes, at, limit);
    return stamp.setDate(year, month, Ascii.twoDigits(bytes, at + 2, limit)) ? at + 4 : -1;
  }

  private static int iso(byte[] bytes, int at, int limit, Stamp stamp) {
    int year = Ascii.fourDigits(bytes, at, limit);
    int monthAt = year < 0 ? -1 : afterIsoSeparator(bytes, at + 4, limit);
    if (monthAt < 0) {
      return -1;
    }
    int monthEnd = monthAt + Ascii.shortWidth(bytes, monthAt, limit);
    int dayAt = afterIsoSeparator(bytes, monthEnd, limit);
    boolean units = bytes[at + 4] < 0;
    if (dayAt < 0 || (!units && bytes[monthEnd] != bytes[at + 4])) {
      return -1;
    }
    int end = dayAt + Ascii.shortWidth(bytes, dayAt, limit);
    return stamp.setDate(
            year, Ascii.shortNumber(bytes, monthAt, limit), Ascii.shortNumber(bytes, dayAt, limit))
        ? (units ? end + UNIT_BYTES : end)
        : -1;
  }

  private static int afterIsoSeparator(byte[] bytes, int at, int limit) {
    int c = Ascii.at(bytes, at, limit);
    if (c == '-' || c == '/' || c == '_' || c == ':' || c == ' ') {
      return at + 1;
    }
    int end =
        c == '.' ? at + 1 : (c & 0xf0) == 0xe0 && at + UNIT_BYTES <= limit ? at + UNIT_BYTES : -1;
    return end >= 0 && Ascii.at(bytes, end, limit) == ' ' ? end + 1 : end;
  }

  private int numbers(byte[] bytes, int at, int limit, Stamp stamp) {
    int first = Ascii.shortNumber(bytes, at, limit);
    int secondAt = at + Ascii.shortWidth(bytes, at, limit) + 1;
    int separator = Ascii.at(bytes, secondAt - 1, limit);
    if (first < 0 || (separator != '/' && separator != '-' && separator != '.')) {
      return -1;
    }
    int second = Ascii.shortNumber(bytes, secondAt, limit);
    int thirdAt = secondAt + Ascii.shortWidth(bytes, secondAt, limit) + 1;
    if (this == MONTH_DAY || this == DAY_MONTH) {
      boolean possible =
          this == MONTH_DAY
              ? stamp.setDateWithoutYear(first, second)
              : stamp.setDateWithoutYear(second, first);
      return possible && Ascii.at(bytes, thirdAt - 1, limit) != separator ? thirdAt - 1 : -1;
    }
    if (Ascii.at(bytes, thirdAt - 1, limit) != separator) {
      return -1;
    }
    int end = Ascii.afterDigits(bytes, thirdAt, limit);
    boolean possible =
        switch (this) {
          case MONTH_DAY_YEAR -> stamp.setDate(year(bytes, thirdAt, end), first, second);
          case DAY_MONTH_YEAR -> stamp.setDate(year(bytes, thirdAt, end), second, first);
          default ->
              end - at == 8
                  && stamp.setDate(fullYear(first), second, Ascii.twoDigits(bytes, thirdAt, end));
        };
    return possible ? end : -1;
  }

  private static int year(byte[] bytes, int at, int end) {
    return end - at == 4
        ? Ascii.fourDigits(bytes, at, end)
        : end - at == 2 ? fullYear(Ascii.twoDigits(bytes, at, end)) : -1;
  }

  private static int dayFirst(byte[] bytes, int at, int limit, Stamp stamp) {
    int day = Ascii.shortNumber(bytes, at, limit);
    if (day < 0) {
      return -1;
    }
    int dayEnd = afterOrdinal(bytes, at + Ascii.shortWidth(bytes, at, limit), limit);
    int monthAt = afterSeparator(bytes, dayEnd, limit);
    int monthEnd = CalendarNames.afterName(bytes, monthAt, limit);
    int month = CalendarNames.month(bytes, monthAt, monthEnd);
    return month < 0 ? -1 : yearIfAny(month, day, bytes, monthEnd, limit, stamp);
  }

  private static int monthFirst(byte[] bytes, int at, int limit, Stamp stamp) {
    int monthEnd = CalendarNames.afterName(bytes, at, limit);
    int dayAt = afterSeparator(bytes, monthEnd, limit);
    int day = Ascii.shortNumber(bytes, dayAt, limit);
    int month = day < 0 ? -1 : CalendarNames.month(bytes, at, monthEnd);
    if (month < 0) {
      return -1;
    }
    int dayEnd = afterOrdinal(bytes, dayAt + Ascii.shortWidth(bytes, dayAt, limit), limit);
    return yearIfAny(month, day, bytes, dayEnd, limit, stamp);
  }

  private static int yearFirst(byte[] bytes, int at, int limit, Stamp stamp) {
    int year = Ascii.fourDigits(bytes, at, limit);
    if (year < 0) {
      return -1;
    }
    int monthAt = afterSeparator(bytes, at + 4, limit);
    int monthEnd = CalendarNames.afterName(bytes, monthAt, limit);
    int dayAt = afterSeparator(bytes, monthEnd, limit);
    int month = CalendarNames.month(bytes, monthAt, monthEnd);
    return stamp.setDate(year, month, Ascii.shortNumber(bytes, dayAt, limit))
        ? dayAt + Ascii.shortWidth(bytes, dayAt, limit)
        : -1;
  }

  private static int yearIfAny(int month, int day, byte[] bytes, int at, int limit, Stamp stamp) {
    int yearAt = afterSeparator(bytes, at, limit);
    int end = Ascii.afterDigits(bytes, yearAt, limit);
    // Two digits are the hour, unless a time of day comes after them.
    boolean isYear =
        end - yearAt == 4
            || (end - yearAt == 2
                && (Ascii.at(bytes, end, limit) == ' '
                    || (yearAt > at && (bytes[yearAt - 1] == '/' || bytes[yearAt - 1] == '-'))));
    if (isYear) {
      return stamp.setDate(year(bytes, yearAt, end), month, day) ? end : -1;
    }
    return stamp.setDateWithoutYear(month, day) ? at : -1;
  }

  /** Passes what may stand between a month's name and a number. */
  private static int afterSeparator(byte[] bytes, int at, int limit) {
    int end = Ascii.at(bytes, at, limit) == '.' ? at + 1 : at;
    if (Ascii.startsWith(bytes, end, limit, OF)) {
      return end + OF.length;
    }
    int c = Ascii.at(bytes, end, limit);
    if (c == '-' || c == '/') {
      return end + 1;
    }
    end += c == ',' ? 1 : 0;
    return Math.min(Ascii.afterBlanks(bytes, end, limit), end + 2);
  }

  private static int afterOrdinal(byte[] bytes, int at, int limit) {
    int first = Ascii.at(bytes, at, limit);
    int second = Ascii.at(bytes, at + 1, limit);
    boolean ordinal =
        (first == 't' && second == 'h')
            || (first == 's' && second == 't')
            || ((first == 'n' || first == 'r') && second == 'd');
    return ordinal ? at + 2 : at;
  }
}
