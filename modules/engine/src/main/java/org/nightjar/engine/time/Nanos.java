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

  private Nanos() {}

  public static long of(Instant instant) {
    return instant.getEpochSecond() * SECOND + instant.getNano();
  }

  public static ZonedDateTime at(long epochNanos, ZoneId zone) {
    return Instant.EPOCH.plusNanos(epochNanos).atZone(zone);
  }
}
