package org.nightjar.engine.time;

/** Reads a stamp whose time of day comes before its date, as in {@code 14:00:00 01.03.2025}. */
public record ClockFirstParser(DateLayout layout) implements StampParser {
  private static final TimestampParser CLOCK = new TimestampParser(DateLayout.NONE);

  @Override
  public boolean parse(byte[] bytes, int from, int limit, Stamp stamp) {
    if (!CLOCK.parse(bytes, from, limit, stamp)) {
      return false;
    }
    int dateAt = stamp.end;
    while (dateAt < Math.min(limit, stamp.end + 3) && " \t,;|-".indexOf(bytes[dateAt]) >= 0) {
      dateAt++;
    }
    stamp.end = layout.read(bytes, CalendarNames.afterWeekday(bytes, dateAt, limit), limit, stamp);
    return stamp.end >= 0
        && stamp.end <= limit
        && stamp.hasYear()
        && !Ascii.isDigit(Ascii.at(bytes, stamp.end, limit));
  }
}
