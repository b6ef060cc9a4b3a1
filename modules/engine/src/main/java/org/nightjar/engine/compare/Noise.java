package org.nightjar.engine.compare;

import java.util.List;

/** How a value varies from slice to slice. Variances are for a weight of 1. */
final class Noise {
  static final int FEWEST_SLICES = 4;

  private static final double HIGHEST_CORRELATION = 0.8;

  private final List<Measurement> slices;
  private final double scatter;
  private final double correlation;

  Noise(List<Measurement> slices) {
    this.slices = slices;
    int count = slices.size();
    double mean = Measurement.mean(slices).value();
    double squares = 0;
    double products = 0;
    double before = 0;
    for (int slice = 0; slice < count; slice++) {
      double deviation = (slices.get(slice).value() - mean) * Math.sqrt(slices.get(slice).weight());
      squares += deviation * deviation;
      products += deviation * before;
      before = deviation;
    }
    scatter = squares / (count - 1);
    // A short series shows less correlation than it has (Marriott and Pope).
    double seen = squares == 0 ? 0 : products / squares;
    correlation = seen + (1 + 3 * seen) / count;
  }

  /** Neighbours are about as alike in two runs of a service, and both show it better than one. */
  double slicesPerIndependentOne(Noise other) {
    double mean =
        (correlation * count() + other.correlation * other.count()) / (count() + other.count());
    double bounded = Math.max(0, Math.min(HIGHEST_CORRELATION, mean));
    return (1 + bounded) / (1 - bounded);
  }

  boolean isKnown() {
    return slices.size() >= FEWEST_SLICES;
  }

  /** Of one slice. */
  double scatter() {
    return scatter;
  }

  int count() {
    return slices.size();
  }

  /** The value that this share of the slices reach. */
  double levelOfTop(double share) {
    double[] values = slices.stream().mapToDouble(Measurement::value).sorted().toArray();
    return values[values.length - (int) Math.ceil(share * values.length)];
  }
}
