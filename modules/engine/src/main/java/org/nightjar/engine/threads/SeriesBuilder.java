package org.nightjar.engine.threads;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;

/** Collects one thread's counters. Only the samples at which they moved take memory. */
final class SeriesBuilder {
  private final long pid;
  private final long tid;
  private final int firstSample;
  private final LongList samples = new LongList();
  private final Map<Counter, LongList> totals = new EnumMap<>(Counter.class);
  private String name;
  private int lastSample = Integer.MAX_VALUE;

  /** The first counters given, for {@code firstSample}, are the baseline. */
  SeriesBuilder(long pid, long tid, String name, int firstSample) {
    this.pid = pid;
    this.tid = tid;
    this.name = name;
    this.firstSample = firstSample;
  }

  void rename(String newName) {
    name = newName;
  }

  /** Totals in the order of {@link Counter}, as many as the source has. */
  void add(int sample, long... counters) {
    samples.add(sample);
    Counter[] order = Counter.values();
    for (int i = 0; i < counters.length; i++) {
      totals.computeIfAbsent(order[i], counter -> new LongList()).add(counters[i]);
    }
  }

  void endAt(int sample) {
    lastSample = sample;
  }

  /** Empty until the thread has been watched over an interval. */
  Optional<ThreadSeries> snapshot(Longs sampleTimes) {
    int last = Math.min(lastSample, sampleTimes.size() - 1);
    if (last <= firstSample || samples.size() == 0) {
      return Optional.empty();
    }
    Map<Counter, Longs> totalsNow = new EnumMap<>(Counter.class);
    totals.forEach((counter, values) -> totalsNow.put(counter, values.snapshot()));
    return Optional.of(
        new ThreadSeries(
            new ThreadId(pid, tid, name),
            sampleTimes,
            firstSample,
            last,
            samples.snapshot(),
            totalsNow));
  }
}
