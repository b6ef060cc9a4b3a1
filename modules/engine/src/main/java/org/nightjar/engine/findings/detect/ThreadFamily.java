package org.nightjar.engine.findings.detect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;

/**
 * A thread, or the threads of one pool, across restarts. Its series are in cores, and are made when
 * first asked for.
 */
final class ThreadFamily {
  static final String SHORT_LIVED = "short-lived threads";

  /** A thread that never reached this share of a core in one sample has not spun. */
  private static final double HOT = 0.3;

  /** The cool members of a large pool share so many buckets among them. */
  private static final int BUCKETS_OF_A_POOL = 1_000_000;

  private final String name;
  private final List<ThreadSeries> members;
  private final ThreadRun run;
  private final ThreadSeries sum;
  private final Map<ThreadSeries, Series> memberCpu = new HashMap<>();
  private @Nullable Series cpu;
  private @Nullable Series hottest;
  private @Nullable List<ThreadSeries> working;

  ThreadFamily(String name, List<ThreadSeries> members, ThreadRun run) {
    this.name = name;
    this.members = members;
    this.run = run;
    this.sum = isPool() ? ThreadSeries.sum(name, members) : members.get(0);
  }

  String name() {
    return name;
  }

  List<ThreadSeries> members() {
    return members;
  }

  boolean isPool() {
    return members.size() > 1;
  }

  boolean isShortLived() {
    return name.equals(SHORT_LIVED);
  }

  /** A JIT compiler works whenever code first runs, which may be late, and then rests. */
  boolean isCompiler() {
    return name.matches("(?i)(C[12]|JVMCI\\S*|JIT) ?Compil.*");
  }

  ThreadRun run() {
    return run;
  }

  Settling settling() {
    return run.settling();
  }

  /** The least CPU time worth a word, in seconds. */
  double leastSeconds() {
    return 3 * settling().scale();
  }

  /** Whether the counter grew too little in the whole run for any detector to care. */
  boolean isIdle(Counter counter) {
    return seconds(sum, counter) < Math.min(leastSeconds(), 0.003 * run.range().length() / 1e9);
  }

  private static double seconds(ThreadSeries thread, Counter counter) {
    return (double) thread.growthIn(counter, TimeRange.ALL).orElse(0) / Nanos.SECOND;
  }

  /** The members of a pool that did enough to be judged one by one. */
  List<ThreadSeries> working() {
    if (working == null) {
      working =
          members.stream()
              .filter(thread -> isPool() && thread.id().isRealThread())
              .filter(thread -> seconds(thread, Counter.CPU) >= leastSeconds() / 2)
              .filter(thread -> thread.percentIn(TimeRange.ALL) >= 0.5 || isHot(thread))
              .toList();
    }
    return working;
  }

  private static boolean isHot(ThreadSeries thread) {
    return thread.peakIn(TimeRange.ALL) >= 100 * HOT;
  }

  /** Of all members together; zero while there is none. */
  Series cpu() {
    if (cpu == null) {
      cpu = total(Counter.CPU);
    }
    return cpu;
  }

  Series total(Counter counter) {
    Buckets buckets = sum.track(counter).over(run.grid());
    return overRun(bucket -> buckets.rate(bucket) / Nanos.SECOND);
  }

  private Series overRun(IntToDoubleFunction cores) {
    Grid grid = run.grid();
    TimeRange life = sum.watched();
    return Series.of(
            grid,
            bucket -> {
              double value = cores.applyAsDouble(bucket);
              return Double.isNaN(value) && !life.contains(grid.startOf(bucket)) ? 0 : value;
            })
        .without(run.unwatched());
  }

  /** Of one member, while it lived. */
  Series cpuOf(ThreadSeries thread) {
    return memberCpu.computeIfAbsent(
        thread,
        first -> {
          long buckets = (long) working().size() * run.grid().count();
          Grid grid = gridOf(thread, isHot(thread) ? 1 : buckets / BUCKETS_OF_A_POOL + 1);
          Buckets used = thread.over(grid);
          return Series.of(grid, bucket -> used.rate(bucket) / Nanos.SECOND);
        });
  }

  /** The part of the run's grid that a thread lived in, with so many buckets made one. */
  private Grid gridOf(ThreadSeries thread, long joined) {
    Grid whole = run.grid();
    long start = whole.startOf(whole.bucketOf(thread.watched().start()));
    long width = whole.width() * joined;
    return new Grid(start, width, (int) ((thread.watched().end() - start - 1) / width + 1));
  }

  /** Of whichever member is busiest in each bucket, which shows a spin that moves among them. */
  Series hottest() {
    if (hottest == null) {
      hottest = isPool() ? hottestOfPool() : cpu();
    }
    return hottest;
  }

  private Series hottestOfPool() {
    Grid grid = run.grid();
    double[] highest = new double[grid.count()];
    for (ThreadSeries thread : members) {
      if (thread.id().isRealThread() && isHot(thread)) {
        Buckets used = thread.over(gridOf(thread, 1));
        int first = grid.bucketOf(used.grid().start());
        for (int at = 0; at < used.grid().count() && first + at < highest.length; at++) {
          highest[first + at] = Math.max(highest[first + at], used.sum(at) / grid.width());
        }
      }
    }
    Buckets all = sum.over(grid);
    return overRun(bucket -> Double.isNaN(all.rate(bucket)) ? Double.NaN : highest[bucket]);
  }

  /**
   * Whether a member's CPU rose by far more, since the time of reference, than that of the rest.
   */
  boolean outgrows(ThreadSeries thread, TimeRange range, TimeRange reference) {
    double now = cores(thread, Counter.CPU, range);
    double before = cores(thread, Counter.CPU, reference);
    return now >= 0.5 + before
        || cores(Counter.CPU, range) - now
            <= 0.005
                + (cores(Counter.CPU, reference) - before) * Math.sqrt(Math.min(4, now / before));
  }

  /** The mean over a range, in which time before or after the thread's life counts as idle. */
  static double cores(ThreadSeries thread, Counter counter, TimeRange range) {
    return (double) thread.growthIn(counter, range).orElse(0) / range.length();
  }

  double cores(Counter counter, TimeRange range) {
    return cores(sum, counter, range);
  }
}
