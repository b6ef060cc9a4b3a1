package org.nightjar.recorder;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

public final class WallClock {
  private WallClock() {}

  public static long epochNs() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }
}
