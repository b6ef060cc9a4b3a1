package org.nightjar.engine.threads;

import java.util.Optional;
import org.nightjar.engine.index.LongList;

/** Collects one gauge of one process. Only the samples at which it changed take memory. */
public final class GaugeBuilder {
  private final SamplesBuilder source;
  private final Gauge gauge;
  private final long pid;
  private final LongList samples = new LongList();
  private final LongList values = new LongList();
  private int firstSample = Integer.MAX_VALUE;
  private int lastSample = Integer.MAX_VALUE;
  private long latest = -1;

  GaugeBuilder(SamplesBuilder source, Gauge gauge, long pid) {
    this.source = source;
    this.gauge = gauge;
    this.pid = pid;
  }

  /**
   * The value at the current sample, which holds until set again. For a gauge of bytes per second,
   * give the total of bytes so far.
   */
  public void set(double value) {
    long stored = Math.round(Math.max(0, value) * GaugeSeries.scaleOf(gauge));
    firstSample = Math.min(firstSample, source.currentSample());
    if (stored != latest) {
      latest = stored;
      samples.add(source.currentSample());
      values.add(stored);
    }
  }

  /** Its last sample, as {@link SamplesBuilder#currentSample} counts them. */
  public void endAt(int sample) {
    lastSample = sample;
  }

  Optional<GaugeSeries> snapshot(SampleClock clock, String process) {
    int last = Math.min(lastSample, clock.size() - 1);
    return last <= firstSample
        ? Optional.empty()
        : Optional.of(
            new GaugeSeries(
                gauge, pid, process, clock, last, samples.snapshot(), values.snapshot()));
  }

  public long pid() {
    return pid;
  }
}
