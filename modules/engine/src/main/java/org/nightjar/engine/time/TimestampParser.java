package org.nightjar.engine.time;

/**
 * Reads a timestamp from bytes: an optional weekday, a date in one {@link DateLayout}, a time of
 * day, and then an optional fraction, AM or PM, and zone. Date and time may be separate fields.
 *
 * <p>It allocates nothing, keeps no state, and refuses dates and times that do not exist.
 */
public record TimestampParser(DateLayout layout, Fractions fractions) implements StampParser {
  /** What digits after the seconds mean, where their mark alone does not tell. */
  public enum Fractions {
    /** After a comma they are a fraction, as in log4j. */
    USUAL,
    /** After a comma they are the next field, as in CSV. */
    NOT_AFTER_COMMA,
    /** After a colon they are milliseconds, even if fewer than three. */
    UNPADDED_MILLIS
  }

  private static final int LONGEST_GAP = 5;

  public TimestampParser(DateLayout layout) {
    this(layout, Fractions.USUAL);
  }

  @Override
  public boolean parse(byte[] bytes, int from, int limit, Stamp stamp) {
    int end =
        layout == DateLayout.ISO
            ? FixedWidthStamps.iso(bytes, from, limit, stamp)
            : layout == DateLayout.COMPACT
                ? FixedWidthStamps.compact(bytes, from, limit, stamp)
                : -1;
    stamp.start = from;
    return end >= 0
        ? finish(bytes, end, limit, fractions, stamp)
        : parseAnyWidth(bytes, from, limit, stamp);
  }

  private boolean parseAnyWidth(byte[] bytes, int from, int limit, Stamp stamp) {
    int dateEnd = layout.read(bytes, CalendarNames.afterWeekday(bytes, from, limit), limit, stamp);
    if (dateEnd < 0 || dateEnd >= limit) {
      return false;
    }
    if (layout == DateLayout.NONE) {
      return readClock(bytes, dateEnd, limit, /* compact= */ false, fractions, stamp);
    }
    int clockAt = afterGap(bytes, dateEnd, limit);
    if (clockAt == dateEnd && layout != DateLayout.COMPACT && bytes[dateEnd - 1] >= 0) {
      return false;
    }
    // Where a comma parts date from time, the next one parts the time from what follows.
    boolean commaSeparated = bytes[clockAt - 1] == ',';
    boolean compact =
        layout == DateLayout.COMPACT_MONTH_DAY
            ? bytes[dateEnd] == '/'
            : layout.isCompact() || bytes[dateEnd] == 'T' || bytes[dateEnd] == '_';
    return readClock(
            bytes,
            clockAt,
            limit,
            compact,
            commaSeparated ? Fractions.NOT_AFTER_COMMA : fractions,
            stamp)
        && (stamp.hasYear()
            || (layout != DateLayout.MONTH_FIRST && layout != DateLayout.DAY_FIRST)
            || trailingYear(bytes, limit, stamp));
  }

  /** The index after what may stand between a date and its time of day. */
  static int afterGap(byte[] bytes, int from, int limit) {
    // Text copied from a web page has no-break spaces.
    int at = Meridiem.afterSpace(bytes, from, limit);
    while (at < limit && at - from < LONGEST_GAP && isGap(bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean isGap(byte c) {
    return switch (c) {
      case ' ', 'T', 't', '\t', ',', ';', '|', '"', '-', '_', ':', '/', '.', '@', '[', ']', 'a' ->
          true;
      default -> false;
    };
  }

  /** Reads a time of day and all that may follow it, for a stamp whose date is known. */
  static boolean readClock(
      byte[] bytes, int from, int limit, boolean compact, Fractions fractions, Stamp stamp) {
    int half = Ascii.at(bytes, from, limit) < 0 ? Meridiem.leading(bytes, from, limit) : -1;
    int at = half < 0 ? from : Ascii.afterBlanks(bytes, from + Meridiem.LEADING_BYTES, limit);
    int hourEnd = at + Ascii.shortWidth(bytes, at, limit);
    int mark = Ascii.at(bytes, hourEnd, limit);
    int end =
        mark == ':' || (stamp.hasYear() && (mark == '.' || mark == '-' || mark == '_'))
            ? separatedClock(bytes, at, hourEnd, limit, stamp)
            : compact ? compactClock(bytes, at, limit, stamp) : -1;
    return end >= 0
        && finish(bytes, end, limit, fractions, stamp)
        && (half < 0 || Meridiem.apply(half == 1, stamp));
  }

  private static int separatedClock(byte[] bytes, int at, int hourEnd, int limit, Stamp stamp) {
    int mark = bytes[hourEnd];
    int hour = Ascii.shortNumber(bytes, at, limit);
    int minute = Ascii.shortNumber(bytes, hourEnd + 1, limit);
    int minuteEnd = hourEnd + 1 + Ascii.shortWidth(bytes, hourEnd + 1, limit);
    int next = Ascii.at(bytes, minuteEnd, limit);
    if (next != mark) {
      // ISO 8601 lets the seconds go. Without a year, so little is too easily something else.
      boolean whole = stamp.hasYear() && mark == ':' && minuteEnd == hourEnd + 3 && next != '.';
      return whole && stamp.setClock(hour, minute, 0) ? minuteEnd : -1;
    }
    int end = minuteEnd + 1 + Ascii.shortWidth(bytes, minuteEnd + 1, limit);
    boolean padded = end == hourEnd + 6;
    return (padded || (mark == ':' && stamp.hasDate()))
            && stamp.setClock(hour, minute, Ascii.shortNumber(bytes, minuteEnd + 1, limit))
        ? end
        : -1;
  }

  private static int compactClock(byte[] bytes, int at, int limit, Stamp stamp) {
    int hour = Ascii.twoDigits(bytes, at, limit);
    int minute = Ascii.twoDigits(bytes, at + 2, limit);
    int second = Ascii.twoDigits(bytes, at + 4, limit);
    if (!stamp.setClock(hour, minute, second)) {
      return -1;
    }
    // log4j's COMPACT runs the milliseconds on, with no point before them.
    int end = Ascii.afterDigits(bytes, at + 6, limit);
    int digits = end - at - 6;
    stamp.addFraction(bytes, at + 6, end);
    return digits % 3 == 0 && digits <= 9 ? end : -1;
  }

  /** Reads the fraction, AM or PM, and zone after seconds that end at {@code end}. */
  static boolean finish(byte[] bytes, int end, int limit, Fractions fractions, Stamp stamp) {
    stamp.end = end;
    stamp.commaDigits = 0;
    stamp.offsetSeconds = Stamp.NONE;
    if (end == limit) {
      return true;
    }
    int at =
        FixedWidthStamps.millis(bytes, end, limit, fractions != Fractions.NOT_AFTER_COMMA, stamp);
    at = at >= 0 ? at : afterFraction(bytes, end, limit, fractions, stamp);
    stamp.end = at;
    if (at == limit) {
      return true;
    }
    if (mayBeSuffix(bytes[at] == ' ' ? Ascii.at(bytes, at + 1, limit) : bytes[at])) {
      stamp.end = ZoneSuffix.read(bytes, Meridiem.read(bytes, at, limit, stamp), limit, stamp);
    }
    return !Ascii.isDigit(bytes[at]);
  }

  private static boolean mayBeSuffix(int c) {
    return Ascii.isLetter(c) || c == '+' || c == '-' || c < 0;
  }

  private static int afterFraction(
      byte[] bytes, int at, int limit, Fractions fractions, Stamp stamp) {
    int mark = bytes[at];
    if (mark != '.' && mark != ',' && mark != ':') {
      return at;
    }
    int end = Ascii.afterDigits(bytes, at + 1, limit);
    int digits = end - at - 1;
    if (digits == 0 || (mark == ',' && fractions == Fractions.NOT_AFTER_COMMA)) {
      return at;
    }
    if (mark == ':' && digits != 3 && digits != 6) {
      if (fractions != Fractions.UNPADDED_MILLIS || digits > 3) {
        return at;
      }
      stamp.nanoOfDay += Ascii.number(bytes, at + 1, end) * Nanos.MILLISECOND;
      return end;
    }
    stamp.addFraction(bytes, at + 1, end);
    stamp.commaDigits = mark == ',' ? digits : 0;
    return end;
  }

  /** The year that ends {@code Mar 1 10:00:00 2025}, maybe after a zone name that was not read. */
  private static boolean trailingYear(byte[] bytes, int limit, Stamp stamp) {
    int at = stamp.end;
    if (Ascii.at(bytes, at + 3, limit) == 'T'
        && Ascii.afterLetters(bytes, at + 1, limit) == at + 4) {
      at += 4;
    }
    int year = Ascii.fourDigits(bytes, at + 1, limit);
    int next = Ascii.at(bytes, at + 5, limit);
    if (Ascii.at(bytes, at, limit) != ' '
        || year < EpochDays.FIRST_YEAR
        || year > EpochDays.LAST_YEAR
        || Ascii.isDigit(next)
        || Ascii.isLetter(next)
        || next == '-'
        || next == '/') {
      return true;
    }
    stamp.end = stamp.hasOffset() ? at + 5 : ZoneSuffix.read(bytes, at + 5, limit, stamp);
    return stamp.setDate(year, stamp.month, stamp.day);
  }
}
