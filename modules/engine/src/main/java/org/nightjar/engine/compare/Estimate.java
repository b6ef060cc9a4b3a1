package org.nightjar.engine.compare;

import java.util.List;
import java.util.function.Supplier;

/** One side's value of something, and the way to its values slice by slice. */
record Estimate(Measurement whole, Supplier<List<Measurement>> slices) {
  double value() {
    return whole.value();
  }

  double weight() {
    return whole.weight();
  }

  /** Of what is counted per minute. */
  double count() {
    return value() * weight();
  }

  Noise noise() {
    return new Noise(slices.get().stream().filter(slice -> slice.weight() > 0).toList());
  }
}
