package org.nightjar.engine.time;

/** The ways a timestamp can spell its date. */
public enum DateLayout {
  /** {@code 2025-03-01}, also with slashes or dots. */
  ISO {
    @Override
    int read(byte[] bytes, int at, int limit, Stamp stamp) {
      int year = Ascii.fourDigits(bytes, at, limit);
      int separator = Ascii.at(bytes, at + 4, limit);
      if (year < 0 || (separator != '-' && separator != '/' && separator != '.')) {
        return -1;
      }
      int month = Ascii.shortNumber(bytes, at + 5, limit);
      int dayAt = at + 6 + Ascii.shortWidth(bytes, at + 5, limit);
      if (Ascii.at(bytes, dayAt - 1, limit) != separator) {
        return -1;
      }
      int day = Ascii.shortNumber(bytes, dayAt, limit);
      return stamp.setDate(year, month, day) ? dayAt + Ascii.shortWidth(bytes, dayAt, limit) : -1;
    }
  },

  /** {@code 20250301}. */
  COMPACT {
    @Override
    int read(byte[] bytes, int at, int limit, Stamp stamp) {
      int year = Ascii.fourDigits(bytes, at, limit);
      int month = Ascii.twoDigits(bytes, at + 4, limit);
      int day = Ascii.twoDigits(bytes, at + 6, limit);
      return stamp.setDate(year, month, day) ? at + 8 : -1;
    }
  },

  /** {@code 01 Mar 2025}, also with hyphens or slashes. */
  DAY_FIRST {
    @Override
    int read(byte[] bytes, int at, int limit, Stamp stamp) {
      int day = Ascii.shortNumber(bytes, at, limit);
      int monthAt = at + Ascii.shortWidth(bytes, at, limit) + 1;
      int separator = Ascii.at(bytes, monthAt - 1, limit);
      if (day < 0 || (separator != ' ' && separator != '-' && separator != '/')) {
        return -1;
      }
      int monthEnd = Ascii.afterLetters(bytes, monthAt, limit);
      int year = Ascii.fourDigits(bytes, monthEnd + 1, limit);
      return Ascii.at(bytes, monthEnd, limit) == separator
              && stamp.setDate(year, month(bytes, monthAt, monthEnd), day)
          ? monthEnd + 5
          : -1;
    }
  },

  /** {@code Mar 1, 2025}, or syslog's {@code Mar 1} without a year. */
  MONTH_FIRST {
    @Override
    int read(byte[] bytes, int at, int limit, Stamp stamp) {
      int monthEnd = Ascii.afterLetters(bytes, at, limit);
      int month = Ascii.at(bytes, monthEnd, limit) == ' ' ? month(bytes, at, monthEnd) : -1;
      if (month < 0) {
        return -1;
      }
      int dayAt = monthEnd + (Ascii.at(bytes, monthEnd + 1, limit) == ' ' ? 2 : 1);
      int day = Ascii.shortNumber(bytes, dayAt, limit);
      int dayEnd = dayAt + Ascii.shortWidth(bytes, dayAt, limit);
      int yearAt = dayEnd + (Ascii.at(bytes, dayEnd, limit) == ',' ? 2 : 1);
      int year = Ascii.fourDigits(bytes, yearAt, limit);
      if (year >= 0) {
        return stamp.setDate(year, month, day) ? yearAt + 4 : -1;
      }
      boolean possible = stamp.setDate(A_LEAP_YEAR, month, day);
      stamp.epochDay = Stamp.NONE;
      return possible ? dayEnd : -1;
    }
  },

  /** No date, only a time of day. */
  NONE {
    @Override
    int read(byte[] bytes, int at, int limit, Stamp stamp) {
      stamp.epochDay = Stamp.NONE;
      stamp.month = Stamp.NONE;
      return at;
    }
  };

  private static final int A_LEAP_YEAR = 2000;
  private static final String[] MONTHS = {
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december"
  };

  /** Fills in the stamp's date and returns the index after it, or -1. */
  abstract int read(byte[] bytes, int at, int limit, Stamp stamp);

  private static int month(byte[] bytes, int at, int end) {
    for (int i = 0; i < MONTHS.length && end - at >= 3; i++) {
      if (Ascii.begins(MONTHS[i], bytes, at, end)) {
        return i + 1;
      }
    }
    return -1;
  }
}
