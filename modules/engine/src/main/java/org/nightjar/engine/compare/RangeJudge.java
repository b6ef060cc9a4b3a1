package org.nightjar.engine.compare;

/** Judges a range by how much slices like it vary in the rest of the run. */
final class RangeJudge extends Judge {
  private static final int FEWEST_FOR_STOP = 10;

  RangeJudge() {
    super(Settings.USUAL_TOLERANCE, 1);
  }

  @Override
  double chanceOf(Change change) {
    Estimate rest = change.pair().before();
    Estimate range = change.pair().after();
    Noise noise = rest.noise();
    if (!noise.isKnown()) {
      return 1;
    }
    // Peaks widen the scatter, but do not make it likelier that all but stops what hardly ever
    // does.
    if (noise.count() >= FEWEST_FOR_STOP && range.value() < noise.levelOfTop(0.9) / 10) {
      return 0;
    }
    double variance = noise.scatter() * (1 / range.weight() + 1 / rest.weight());
    return Chance.ofDifference(change.tested(), variance, noise.count() - 1);
  }

  @Override
  Verdict verdictOn(Change change) {
    return change.rose() ? Verdict.HIGHER : Verdict.LOWER;
  }
}
