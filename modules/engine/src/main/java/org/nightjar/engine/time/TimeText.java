package org.nightjar.engine.time;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Times as people read them. */
public final class TimeText {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd", Locale.ROOT);
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

  private TimeText() {}

  /** {@code 03:12:07}, then {@code digits} of the fraction. */
  public static String clock(long time, ZoneId zone, int digits) {
    return CLOCK.format(Nanos.at(time, zone)) + fraction(time, digits);
  }

  public static String date(long time, ZoneId zone) {
    return DATE.format(Nanos.at(time, zone));
  }

  /** {@code 2025-03-01 03:12:07}, then {@code digits} of the fraction. */
  public static String dateTime(long time, ZoneId zone, int digits) {
    return date(time, zone) + " " + clock(time, zone, digits);
  }

  /** Both ends, with the date once if they share it. */
  public static String range(TimeRange range, ZoneId zone) {
    int digits = digitsFor(range.length());
    boolean oneDay = date(range.start(), zone).equals(date(range.end(), zone));
    return dateTime(range.start(), zone, digits)
        + " – "
        + (oneDay ? clock(range.end(), zone, digits) : dateTime(range.end(), zone, digits));
  }

  /** How many digits of the fraction tell apart the times within a range this long. */
  public static int digitsFor(long length) {
    return length >= Nanos.MINUTE ? 0 : length >= 100 * Nanos.MILLISECOND ? 3 : 6;
  }

  public static String zone(ZoneId zone) {
    return zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  /** A point and {@code digits} of the fraction of a second, or nothing for none. */
  public static String fraction(long time, int digits) {
    return digits == 0
        ? ""
        : "."
            + Long.toString(Nanos.SECOND + Math.floorMod(time, Nanos.SECOND))
                .substring(1, 1 + digits);
  }
}
