package org.nightjar.recorder;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

final class WallClock {
  private WallClock() {}

  static long epochNs() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }
}
