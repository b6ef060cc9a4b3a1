package org.nightjar.engine.threads.recorded;

import org.nightjar.engine.threads.Samples;
import org.nightjar.engine.threads.SamplesBuilder;

/**
 * The snapshots of growing samples. Whoever draws a new one adds up all of it again, so the larger
 * they are, the more looks pass between two, and a look costs about the same on average.
 */
final class PacedSnapshots {
  private final SamplesBuilder samples;
  private final long movesPerLook;
  private Samples latest = Samples.NONE;
  private int samplesInLatest;
  private long owed;

  PacedSnapshots(SamplesBuilder samples, long movesPerLook) {
    this.samples = samples;
    this.movesPerLook = movesPerLook;
  }

  /** The same object as before if nothing is new. Nothing is held back once they stop growing. */
  Samples look(boolean growing) {
    owed -= movesPerLook;
    if (samples.currentSample() > samplesInLatest && (owed <= 0 || !growing)) {
      latest = samples.snapshot();
      samplesInLatest = samples.currentSample();
      owed = samples.moves();
    }
    return latest;
  }
}
