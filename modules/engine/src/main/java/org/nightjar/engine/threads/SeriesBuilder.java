package org.nightjar.engine.threads;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;

/** Collects one thread's counters. Only the samples at which they moved take memory. */
public final class SeriesBuilder {
  /** Stands for a counter that the source lacks, at every sample. */
  public static final long ABSENT = -1;

  private final SamplesBuilder source;
  private final int firstSample;
  private final LongList samples = new LongList();
  private final LongList[] totals = new LongList[Counter.values().length];
  private ThreadId id;
  private int lastSample = Integer.MAX_VALUE;
  private int latestSample = -1;
  private long cycles = ABSENT;

  SeriesBuilder(SamplesBuilder source, ThreadId id, int firstSample) {
    this.source = source;
    this.id = id;
    this.firstSample = firstSample;
    Arrays.setAll(totals, counter -> new LongList());
  }

  public ThreadId id() {
    return id;
  }

  long moves() {
    return samples.size();
  }

  public void rename(String name) {
    id = new ThreadId(id.pid(), id.tid(), name);
  }

  /** Counts from the next {@link #set} on. */
  public void setCycles(long total) {
    cycles = total;
  }

  /** For a source that knows only CPU time. */
  public void set(long cpu) {
    set(cpu, ABSENT, ABSENT, ABSENT, ABSENT);
  }

  /** The totals at the current sample, once per sample at most. They hold until set again. */
  public void set(long cpu, long user, long kernel, long wait, long switches) {
    int sample = source.currentSample();
    if (sample == latestSample) {
      return;
    }
    if (latestSample < 0 && firstSample < sample) {
      add(
          firstSample,
          0,
          Math.min(user, 0),
          Math.min(kernel, 0),
          Math.min(wait, 0),
          Math.min(switches, 0));
      add(Counter.CYCLES, Math.min(cycles, 0));
    }
    add(sample, cpu, user, kernel, wait, switches);
    add(Counter.CYCLES, cycles);
  }

  private void add(int sample, long cpu, long user, long kernel, long wait, long switches) {
    latestSample = sample;
    samples.add(sample);
    add(Counter.CPU, cpu);
    add(Counter.USER, user);
    add(Counter.KERNEL, kernel);
    add(Counter.WAIT, wait);
    add(Counter.SWITCHES, switches);
  }

  @SuppressWarnings("EnumOrdinal") // The slots are never stored.
  private void add(Counter counter, long total) {
    if (total != ABSENT) {
      totals[counter.ordinal()].add(total);
    }
  }

  /** Its last sample, as {@link SamplesBuilder#currentSample} counts them. */
  public void endAt(int sample) {
    lastSample = sample;
  }

  /** Empty until the thread has been watched over an interval. */
  Optional<ThreadSeries> snapshot(SampleClock clock, long tick) {
    int last = Math.min(lastSample, clock.size() - 1);
    if (last <= firstSample || samples.size() == 0) {
      return Optional.empty();
    }
    Longs[] now = new Longs[totals.length];
    for (int counter = 0; counter < now.length; counter++) {
      boolean complete = totals[counter].size() == samples.size();
      now[counter] = complete ? totals[counter].snapshot() : Longs.EMPTY;
    }
    Usage usage = new MeasuredUsage(clock, firstSample, last, tick, samples.snapshot(), now);
    return Optional.of(new ThreadSeries(id, usage, List.of()));
  }
}
