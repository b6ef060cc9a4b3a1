package org.nightjar.engine.time;

/**
 * Reads a timestamp from bytes: a date in one {@link DateLayout}, a time of day with or without
 * colons, and then an optional fraction, AM or PM, and zone. Date and time may be separate fields.
 *
 * <p>It allocates nothing, keeps no state, and refuses dates and times that do not exist.
 *
 * @param commaFractions whether digits after a comma are a fraction, as in log4j, and not the next
 *     field, as in CSV
 */
public record TimestampParser(DateLayout layout, boolean commaFractions) {
  private static final int LONGEST_GAP = 5;
  private static final int[] FRACTION_SCALES = {
    0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };

  public TimestampParser(DateLayout layout) {
    this(layout, true);
  }

  /** Whether a stamp begins at {@code from}. If not, {@code stamp} holds nothing of use. */
  public boolean parse(byte[] bytes, int from, int limit, Stamp stamp) {
    int end =
        layout == DateLayout.ISO
            ? FixedWidthStamps.iso(bytes, from, limit, stamp)
            : layout == DateLayout.COMPACT
                ? FixedWidthStamps.compact(bytes, from, limit, stamp)
                : -1;
    return end >= 0
        ? finish(bytes, from, end, limit, commaFractions, stamp)
        : parseAnyWidth(bytes, from, limit, stamp);
  }

  private boolean parseAnyWidth(byte[] bytes, int from, int limit, Stamp stamp) {
    int dateEnd = layout.read(bytes, from, limit, stamp);
    if (dateEnd < 0) {
      return false;
    }
    int clockAt = dateEnd;
    boolean commaSeparated = false;
    while (layout != DateLayout.NONE
        && clockAt < limit
        && clockAt - dateEnd < LONGEST_GAP
        && isGap(bytes[clockAt])) {
      commaSeparated |= bytes[clockAt++] == ',';
    }
    if (clockAt == dateEnd && layout != DateLayout.COMPACT && layout != DateLayout.NONE) {
      return false;
    }
    int end =
        Ascii.at(bytes, clockAt + 2, limit) == ':' || Ascii.at(bytes, clockAt + 1, limit) == ':'
            ? clockWithColons(bytes, clockAt, limit, stamp)
            : compactClock(bytes, clockAt, limit, stamp);
    return end >= 0 && finish(bytes, from, end, limit, commaFractions && !commaSeparated, stamp);
  }

  private boolean finish(
      byte[] bytes, int from, int end, int limit, boolean afterComma, Stamp stamp) {
    stamp.start = from;
    stamp.end = end;
    stamp.commaDigits = 0;
    stamp.offsetSeconds = Stamp.NONE;
    return end == limit || suffixes(bytes, limit, afterComma, stamp);
  }

  private static boolean isGap(byte c) {
    return switch (c) {
      case ' ', 'T', 't', '\t', ',', ';', '|', '"', '-', '_', ':' -> true;
      default -> false;
    };
  }

  private int clockWithColons(byte[] bytes, int at, int limit, Stamp stamp) {
    int hour = Ascii.shortNumber(bytes, at, limit);
    int colon = at + Ascii.shortWidth(bytes, at, limit);
    if (Ascii.at(bytes, colon, limit) != ':') {
      return -1;
    }
    int minute = Ascii.twoDigits(bytes, colon + 1, limit);
    if (Ascii.at(bytes, colon + 3, limit) != ':') {
      // ISO 8601 lets the seconds go. Without a year, so little is too easily something else.
      boolean whole = stamp.hasYear() && Ascii.at(bytes, colon + 3, limit) != '.';
      return whole && stamp.setClock(hour, minute, 0) ? colon + 3 : -1;
    }
    return stamp.setClock(hour, minute, Ascii.twoDigits(bytes, colon + 4, limit)) ? colon + 6 : -1;
  }

  private int compactClock(byte[] bytes, int at, int limit, Stamp stamp) {
    int hour = Ascii.twoDigits(bytes, at, limit);
    int minute = Ascii.twoDigits(bytes, at + 2, limit);
    int second = Ascii.twoDigits(bytes, at + 4, limit);
    if (layout != DateLayout.COMPACT || !stamp.setClock(hour, minute, second)) {
      return -1;
    }
    // log4j's COMPACT runs the milliseconds on, with no point before them.
    int end = afterDigits(bytes, at + 6, limit);
    int digits = end - at - 6;
    if (digits == 0) {
      return end;
    }
    addFraction(bytes, at + 6, end, stamp);
    return digits % 3 == 0 && digits <= 9 ? end : -1;
  }

  private boolean suffixes(byte[] bytes, int limit, boolean afterComma, Stamp stamp) {
    int at = stamp.end;
    int mark = bytes[at];
    if (Ascii.isDigit(mark)) {
      return false;
    }
    if (mark == '.' || mark == ',' || mark == ':') {
      int end = afterDigits(bytes, at + 1, limit);
      int digits = end - at - 1;
      if (digits > 0 && (mark == '.' || (mark == ':' ? digits == 3 : afterComma))) {
        addFraction(bytes, at + 1, end, stamp);
        stamp.commaDigits = mark == ',' ? digits : 0;
        at = end;
      }
    }
    stamp.end =
        at == limit ? at : ZoneSuffix.read(bytes, meridiem(bytes, at, limit, stamp), limit, stamp);
    return layout != DateLayout.MONTH_FIRST || stamp.hasYear() || trailingYear(bytes, limit, stamp);
  }

  private static int afterDigits(byte[] bytes, int at, int limit) {
    int end = at;
    while (end < limit && Ascii.isDigit(bytes[end])) {
      end++;
    }
    return end;
  }

  private static void addFraction(byte[] bytes, int at, int end, Stamp stamp) {
    int digits = Math.min(end - at, 9);
    int fraction = 0;
    for (int i = at; i < at + digits; i++) {
      fraction = fraction * 10 + bytes[i] - '0';
    }
    stamp.nanoOfDay += (long) fraction * FRACTION_SCALES[digits];
  }

  private static int meridiem(byte[] bytes, int at, int limit, Stamp stamp) {
    int from = Ascii.at(bytes, at, limit) == ' ' ? at + 1 : at;
    int half = Ascii.at(bytes, from, limit) | 0x20;
    if ((half != 'a' && half != 'p') || (Ascii.at(bytes, from + 1, limit) | 0x20) != 'm') {
      return at;
    }
    int next = Ascii.at(bytes, from + 2, limit);
    long hour = stamp.nanoOfDay / Nanos.HOUR;
    if (Ascii.isLetter(next)
        || Ascii.isDigit(next)
        || next == '.'
        || next == '_'
        || hour < 1
        || hour > 12) {
      return at;
    }
    stamp.nanoOfDay += ((half == 'p' ? 12 : 0) - (hour == 12 ? 12 : 0)) * Nanos.HOUR;
    return from + 2;
  }

  /** The year that ends {@code Mar 1 10:00:00 2025}. */
  private static boolean trailingYear(byte[] bytes, int limit, Stamp stamp) {
    int year = Ascii.fourDigits(bytes, stamp.end + 1, limit);
    if (Ascii.at(bytes, stamp.end, limit) != ' '
        || year < EpochDays.FIRST_YEAR
        || year > EpochDays.LAST_YEAR
        || Ascii.isDigit(Ascii.at(bytes, stamp.end + 5, limit))) {
      return true;
    }
    stamp.end += 5;
    stamp.epochDay = EpochDays.of(year, stamp.month, stamp.day);
    return stamp.hasYear();
  }
}
