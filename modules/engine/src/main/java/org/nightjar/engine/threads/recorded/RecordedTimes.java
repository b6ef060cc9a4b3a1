package org.nightjar.engine.threads.recorded;

import org.nightjar.engine.threads.SamplesBuilder;
import org.nightjar.engine.time.Nanos;

/**
 * Places a recording's samples on the time axis, so that each interval keeps the length it had on
 * the clock that never steps. Time that the wall clock skips becomes a gap. When it is set back,
 * samples go on in order and catch up with it by shortening their intervals a little.
 */
final class RecordedTimes {
  private static final long JITTER = 20 * Nanos.MILLISECOND;
  private static final long SHORTEST_GAP = 500 * Nanos.MILLISECOND;
  private static final long SLEW_ONE_IN = 200;
  // Catching up with more would take all night, and bend every rate of it.
  private static final long MOST_TO_CATCH_UP = 60 * Nanos.SECOND;

  private final SamplesBuilder samples;
  private final long shift;
  private long time;
  private long previousEpoch;
  private long previousMonotonic;

  RecordedTimes(SamplesBuilder samples, long shift) {
    this.samples = samples;
    this.shift = shift;
  }

  /** Ends the current sample, and returns the time that its counters belong to. */
  long endSample(long epoch, long monotonic) {
    long length = Math.max(1, monotonic - previousMonotonic);
    long steady = samples.currentSample() == 0 ? epoch : time + length;
    long behind = epoch - steady;
    boolean stepped = Math.abs(epoch - previousEpoch - length) > JITTER;
    long slew = stepped || behind < -MOST_TO_CATCH_UP ? 0 : length / SLEW_ONE_IN;
    long counted = steady + Math.max(-slew, Math.min(slew, behind));
    samples.endSample(counted + shift);
    time = counted;
    if (behind >= SHORTEST_GAP) {
      samples.gap();
      samples.endSample(epoch + shift);
      time = epoch;
    }
    previousEpoch = epoch;
    previousMonotonic = monotonic;
    return counted + shift;
  }
}
