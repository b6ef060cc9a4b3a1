package org.nightjar.engine.threads;

import static java.util.Objects.requireNonNull;

import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Track;

/**
 * One thread's counters over time, unchanging. Between two samples a counter is taken to rise
 * evenly. As a track it gives CPU nanoseconds.
 */
public final class ThreadSeries implements Track {
  /** The length of the rolling average unless the user asks for another. */
  public static final long DEFAULT_WINDOW = 15 * Nanos.SECOND;

  private final ThreadId id;
  private final Longs sampleTimes;
  private final int firstSample;
  private final int lastSample;
  private final Longs movedAt;
  private final Map<Counter, Longs> totals;
  private final Longs cpu;

  /** {@code totals} run parallel to {@code movedAt}, the samples at which any of them moved. */
  ThreadSeries(
      ThreadId id,
      Longs sampleTimes,
      int firstSample,
      int lastSample,
      Longs movedAt,
      Map<Counter, Longs> totals) {
    this.id = id;
    this.sampleTimes = sampleTimes;
    this.firstSample = firstSample;
    this.lastSample = lastSample;
    this.movedAt = movedAt;
    this.totals = totals;
    this.cpu = requireNonNull(totals.get(Counter.CPU));
  }

  public ThreadId id() {
    return id;
  }

  /** From its first sample to its last. */
  public TimeRange watched() {
    return new TimeRange(sampleTimes.get(firstSample), sampleTimes.get(lastSample));
  }

  public long cpuIn(TimeRange range) {
    return growth(cpu, range);
  }

  OptionalLong growthIn(Counter counter, TimeRange range) {
    Longs values = totals.get(counter);
    return values == null ? OptionalLong.empty() : OptionalLong.of(growth(values, range));
  }

  /** Per cent of one core, over the part of the range in which it was watched; else NaN. */
  public double percentIn(TimeRange range) {
    return 100.0 * cpuIn(range) / range.intersection(watched()).length();
  }

  /** Over a window centred on a time, since a trailing mean would show every incident late. */
  public double averageAt(long time, long window) {
    return percentIn(new TimeRange(time - window / 2, time - window / 2 + window));
  }

  /** The highest per cent of any interval that the range touches. */
  public double peakIn(TimeRange range) {
    DoubleSummaryStatistics rates = new DoubleSummaryStatistics();
    rates.accept(0);
    forEachBusyInterval(range, (start, end, used) -> rates.accept(100.0 * used / (end - start)));
    return rates.getMax();
  }

  @Override
  public void addTo(Buckets buckets) {
    Grid grid = buckets.grid();
    TimeRange range = grid.range();
    buckets.watch(watched());
    forEachBusyInterval(
        range,
        (start, end, used) -> {
          double share = (double) used / (end - start);
          int lastBucket = grid.bucketOf(Math.min(end, range.end()) - 1);
          for (int bucket = grid.bucketOf(Math.max(start, range.start()));
              bucket <= lastBucket;
              bucket++) {
            buckets.add(
                bucket,
                share
                    * (Math.min(end, grid.startOf(bucket + 1))
                        - Math.max(start, grid.startOf(bucket))));
            buckets.noteRate(bucket, share * Nanos.SECOND);
          }
        });
  }

  /** The first sample at or after a time that ends an interval. It may be past the last. */
  int firstIntervalEndingFrom(long time) {
    return time == Long.MIN_VALUE
        ? firstSample + 1
        : Math.max(firstSample + 1, sampleTimes.countAtMost(time - 1));
  }

  int lastSample() {
    return lastSample;
  }

  TimeRange intervalEndingAt(int sample) {
    return new TimeRange(sampleTimes.get(sample - 1), sampleTimes.get(sample));
  }

  private interface IntervalVisitor {
    void visit(long start, long end, long used);
  }

  private void forEachBusyInterval(TimeRange range, IntervalVisitor visitor) {
    int lastSampleBefore = sampleTimes.countAtMost(range.start()) - 1;
    for (int move = Math.max(1, movedAt.countAtMost(lastSampleBefore));
        move < movedAt.size();
        move++) {
      int sample = (int) movedAt.get(move);
      if (sample > lastSample || sampleTimes.get(sample - 1) >= range.end()) {
        return;
      }
      visitor.visit(
          sampleTimes.get(sample - 1), sampleTimes.get(sample), cpu.get(move) - cpu.get(move - 1));
    }
  }

  private long growth(Longs values, TimeRange range) {
    TimeRange inside = range.intersection(watched());
    return inside.isEmpty() ? 0 : totalAt(values, inside.end()) - totalAt(values, inside.start());
  }

  private long totalAt(Longs values, long time) {
    int sample = sampleTimes.countAtMost(time) - 1;
    int move = Math.max(0, movedAt.countAtMost(sample) - 1);
    long total = values.get(move);
    if (sample == lastSample
        || move + 1 == movedAt.size()
        || movedAt.get(move + 1) != sample + 1L) {
      return total;
    }
    long start = sampleTimes.get(sample);
    return total
        + Math.round(
            (double) (values.get(move + 1) - total)
                * (time - start)
                / (sampleTimes.get(sample + 1) - start));
  }
}
