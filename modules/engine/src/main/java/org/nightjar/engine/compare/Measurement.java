package org.nightjar.engine.compare;

import java.util.List;
import org.nightjar.engine.time.Nanos;

/**
 * A value, and how much was seen of it: minutes, or replies.
 *
 * @param value means nothing if the weight is 0
 */
record Measurement(double value, double weight) {
  /** For an amount that accrued over some nanoseconds. */
  static Measurement perMinute(double amount, long nanos) {
    return over(amount * Nanos.MINUTE / nanos, nanos);
  }

  static Measurement over(double value, long nanos) {
    return nanos == 0 || Double.isNaN(value)
        ? new Measurement(0, 0)
        : new Measurement(value, (double) nanos / Nanos.MINUTE);
  }

  static Measurement mean(List<Measurement> readings) {
    double sum = 0;
    double weight = 0;
    for (Measurement reading : readings) {
      sum += reading.value * reading.weight;
      weight += reading.weight;
    }
    return new Measurement(weight == 0 ? 0 : sum / weight, weight);
  }
}
