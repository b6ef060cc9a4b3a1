package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.threads.Resolution;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;

/** The processes that were watched in one stretch of time, and the grid that they are judged on. */
final class ThreadRun {
  /** A bucket holds at least so many ticks, or their steps would pass for changes. */
  private static final int LEAST_TICKS = 20;

  /** A thread that lives for fewer samples has no usual level of its own. */
  private static final int SHORT_LIFE = 5;

  private final List<WatchedProcess> processes;
  private final List<ThreadSeries> threads;
  private final TimeRange range;
  private final Grid grid;
  private final Settling settling;
  private final List<TimeRange> unwatched;
  private final Map<Long, WatchedProcess> byPid = new HashMap<>();

  private ThreadRun(List<WatchedProcess> processes, TimeRange range, Lifecycle lifecycle) {
    this.processes = processes;
    this.range = range;
    this.threads = processes.stream().flatMap(process -> process.threads().stream()).toList();
    processes.forEach(process -> byPid.put(process.pid(), process));
    long step = Nanos.SECOND;
    for (WatchedProcess process : processes) {
      Resolution resolution = process.threads().get(0).resolution();
      step = Math.max(step, Math.max(resolution.interval(), LEAST_TICKS * resolution.tick()));
    }
    long width = Series.widthFor(range, step);
    this.grid =
        new Grid(range.start(), width, (int) Math.max(1, (range.length() + width / 2) / width));
    this.settling = lifecycle.settling(range);
    this.unwatched = new ArrayList<>();
    long watchedUntil = range.start();
    for (WatchedProcess process : processes) {
      unwatched.add(new TimeRange(watchedUntil, process.life().start()));
      watchedUntil = Math.max(watchedUntil, process.life().end());
    }
    unwatched.removeIf(TimeRange::isEmpty);
  }

  /** Samples from another day are another run. {@code processes} are in order of their start. */
  static List<ThreadRun> of(List<WatchedProcess> processes, Lifecycle lifecycle) {
    List<ThreadRun> runs = new ArrayList<>();
    for (int first = 0, end; first < processes.size(); first = end) {
      TimeRange range = processes.get(first).life();
      for (end = first + 1; end < processes.size(); end++) {
        TimeRange life = processes.get(end).life();
        if (range.gapBefore(life) > Math.max(Nanos.HOUR, range.length())) {
          break;
        }
        range = range.span(life);
      }
      runs.add(new ThreadRun(processes.subList(first, end), range, lifecycle));
    }
    return runs;
  }

  void forEachFamily(Consumer<ThreadFamily> visitor) {
    Map<String, String> families =
        Pools.families(threads.stream().map(thread -> thread.id().name()).toList());
    Map<String, List<ThreadSeries>> members = new TreeMap<>();
    for (ThreadSeries thread : threads) {
      members
          .computeIfAbsent(
              families.getOrDefault(thread.id().name(), ""), first -> new ArrayList<>())
          .add(thread);
    }
    // Samples catch only some of the threads that live briefly; the rest show as exited.
    List<ThreadSeries> passing = new ArrayList<>();
    members.forEach(
        (name, pool) -> {
          if (pool.stream().filter(this::isPassing).count() >= 0.75 * pool.size()
              && pool.stream().noneMatch(this::isLasting)) {
            passing.addAll(pool);
          } else {
            boolean oneName =
                pool.stream().map(thread -> thread.id().name()).distinct().count() == 1;
            visitor.accept(new ThreadFamily(oneName ? pool.get(0).id().name() : name, pool, this));
          }
        });
    if (!passing.isEmpty()) {
      visitor.accept(new ThreadFamily(ThreadFamily.SHORT_LIVED, passing, this));
    }
  }

  private boolean isPassing(ThreadSeries thread) {
    return !thread.id().isRealThread()
        || (thread.watched().length() < SHORT_LIFE * thread.resolution().interval()
            && thread.watched().length() < range.length() / 2);
  }

  private boolean isLasting(ThreadSeries thread) {
    return thread.id().isRealThread() && thread.watched().length() > range.length() / 4;
  }

  List<WatchedProcess> processes() {
    return processes;
  }

  WatchedProcess processOf(ThreadSeries thread) {
    return Objects.requireNonNull(byPid.get(thread.id().pid()));
  }

  TimeRange range() {
    return range;
  }

  Grid grid() {
    return grid;
  }

  Settling settling() {
    return settling;
  }

  /** When no process was there to watch. */
  List<TimeRange> unwatched() {
    return unwatched;
  }
}
