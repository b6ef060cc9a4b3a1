package org.nightjar.engine.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** Units of time in nanoseconds. */
public final class Nanos {
  public static final long MICROSECOND = 1_000;
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  private static final Instant FIRST = Instant.ofEpochSecond(0, Long.MIN_VALUE);
  private static final Instant LAST = Instant.ofEpochSecond(0, Long.MAX_VALUE);

  private Nanos() {}

  /** An instant before 1677 or after 2262, which no long holds, gives the nearer end. */
  public static long of(Instant instant) {
    if (!holds(instant)) {
      return instant.isBefore(FIRST) ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return instant.getEpochSecond() * SECOND + instant.getNano();
  }

  public static boolean holds(Instant instant) {
    return !instant.isBefore(FIRST) && !instant.isAfter(LAST);
  }

  public static ZonedDateTime at(long epochNanos, ZoneId zone) {
    return Instant.EPOCH.plusNanos(epochNanos).atZone(zone);
  }
}
