package org.nightjar.engine.track;

import org.nightjar.engine.time.Nanos;

/** Lengths of time that people find round, for buckets and for ticks. */
public final class RoundSteps {
  private static final long[] SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200
  };

  private RoundSteps() {}

  public static long atLeast(long nanos) {
    if (nanos <= Nanos.SECOND) {
      return oneTwoFive(nanos, 1);
    }
    for (long seconds : SECONDS) {
      if (seconds * Nanos.SECOND >= nanos) {
        return seconds * Nanos.SECOND;
      }
    }
    return oneTwoFive(Math.min(nanos, 50_000 * Nanos.DAY), Nanos.DAY);
  }

  private static long oneTwoFive(long nanos, long unit) {
    long decade = unit;
    while (decade * 5 < nanos) {
      decade *= 10;
    }
    return decade >= nanos ? decade : decade * 2 >= nanos ? decade * 2 : decade * 5;
  }
}
