package org.nightjar.engine.threads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a reader feeds, one sample after another: it sets what changed, then calls {@link
 * #endSample}. One thread calls it; snapshots never change.
 */
public final class SamplesBuilder {
  private final List<SeriesBuilder> threads = new ArrayList<>();
  private final List<GaugeBuilder> gauges = new ArrayList<>();
  private final Map<Long, String> processes = new HashMap<>();
  private final List<Stack> stacks = new ArrayList<>();
  private final List<Integer> gaps = new ArrayList<>();
  private final Set<ProcessPort> ports = new LinkedHashSet<>();
  private long tick;
  private long[] times = new long[16];
  private int size;

  /** {@code tick} is the least step of the source's CPU times, in nanoseconds. */
  public SamplesBuilder(long tick) {
    this.tick = tick;
  }

  public void setTick(long tick) {
    this.tick = tick;
  }

  /** The number of the sample being fed, from 0. */
  public int currentSample() {
    return size;
  }

  /**
   * A thread watched from {@code firstSample}. If its counters are first set at that sample, they
   * are a baseline; if later, they were zero at it.
   */
  public SeriesBuilder thread(ThreadId id, int firstSample) {
    SeriesBuilder thread = new SeriesBuilder(this, id, Math.max(0, firstSample));
    threads.add(thread);
    return thread;
  }

  /** A gauge watched from when it is first set. The machine's have pid 0. */
  public GaugeBuilder gauge(Gauge gauge, long pid) {
    GaugeBuilder builder = new GaugeBuilder(this, gauge, pid);
    gauges.add(builder);
    return builder;
  }

  public void nameProcess(long pid, String name) {
    processes.put(pid, name);
  }

  public void add(Stack stack) {
    stacks.add(stack);
  }

  public void add(ProcessPort port) {
    ports.add(port);
  }

  /** Says that nothing was watched between the previous sample and the current one. */
  public void gap() {
    if (size > 0 && (gaps.isEmpty() || gaps.get(gaps.size() - 1) != size)) {
      gaps.add(size);
    }
  }

  /** A time that is not after the previous sample's is moved to just after it. */
  public void endSample(long time) {
    if (size == times.length) {
      times = Arrays.copyOf(times, size * 2);
    }
    times[size] = size == 0 ? time : Math.max(time, times[size - 1] + 1);
    size++;
  }

  /** How often any thread's counters moved, which is what adding all of them up costs. */
  public long moves() {
    return threads.stream().mapToLong(SeriesBuilder::moves).sum();
  }

  /** Up to the last sample that was ended. */
  public Samples snapshot() {
    if (size == 0) {
      return Samples.NONE;
    }
    int[] ended = gaps.stream().mapToInt(Integer::intValue).filter(gap -> gap < size).toArray();
    SampleClock clock = new SampleClock(times, size, ended);
    List<ThreadSeries> series = new ArrayList<>();
    threads.forEach(thread -> thread.snapshot(clock, tick).ifPresent(series::add));
    List<GaugeSeries> figures = new ArrayList<>();
    for (GaugeBuilder gauge : gauges) {
      gauge.snapshot(clock, processes.getOrDefault(gauge.pid(), "")).ifPresent(figures::add);
    }
    return new Samples(
        series,
        Map.copyOf(processes),
        figures,
        List.copyOf(stacks),
        clock.gaps(),
        List.copyOf(ports),
        Map.of());
  }
}
