package org.nightjar.engine.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.GaugeSeries;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.threads.ThreadNames;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** The CPU of threads and pools, and the figures of their processes, on both sides. */
final class ThreadPairs {
  private static final Subject PROCESSES = new Subject(Subject.Kind.PROCESS, "all threads");
  private static final Map<Gauge, Metric> GAUGES =
      new TreeMap<>(
          Map.of(
              Gauge.MEMORY, Metric.MEMORY,
              Gauge.OPEN_FILES, Metric.OPEN_FILES,
              Gauge.THREADS, Metric.THREADS,
              Gauge.READ, Metric.READ,
              Gauge.WRITTEN, Metric.WRITTEN));

  /** Threads, of which there is at least one, over a span. */
  record Side(ThreadSet set, Span span) {
    /** Over all the time that was sampled, so that a thread that lived briefly counts little. */
    Estimate percent(List<ThreadSeries> threads, Counter counter) {
      ThreadSeries all = set.total().orElseThrow();
      return span.mean(
          range -> {
            double used = 0;
            for (ThreadSeries thread : threads) {
              double rate = thread.rateIn(counter, range);
              used += rate > 0 ? rate * thread.watchedIn(range) : 0;
            }
            long watched = all.watchedIn(range);
            return Measurement.over(100 * used / Nanos.SECOND / watched, watched);
          });
    }

    /** The sum over the processes. */
    Estimate level(Gauge gauge) {
      List<GaugeSeries> series = set.gauges().stream().filter(g -> g.gauge() == gauge).toList();
      TimeRange all =
          series.stream()
              .map(GaugeSeries::watched)
              .reduce(TimeRange::span)
              .orElse(new TimeRange(0, 0));
      return span.mean(
          range -> {
            double sum = 0;
            for (GaugeSeries process : series) {
              double mean = process.meanIn(range);
              sum += mean > 0 ? mean * process.watchedIn(range) : 0;
            }
            long watched = set.total().orElseThrow().watchedIn(all.intersection(range));
            return Measurement.over(sum / watched, watched);
          });
    }
  }

  private final Side before;
  private final Side after;

  ThreadPairs(Side before, Side after) {
    this.before = before;
    this.after = after;
  }

  /** What the processes used as a whole. */
  List<Pair> totals() {
    List<Pair> pairs = new ArrayList<>();
    pairs.add(total(Metric.CPU, Counter.CPU));
    if (Stream.of(before, after).allMatch(side -> side.set.counters().contains(Counter.WAIT))) {
      pairs.add(total(Metric.WAIT, Counter.WAIT));
    }
    GAUGES.forEach(
        (gauge, metric) ->
            pairs.add(new Pair(PROCESSES, metric, before.level(gauge), after.level(gauge))));
    return pairs;
  }

  private Pair total(Metric metric, Counter counter) {
    return new Pair(
        PROCESSES,
        metric,
        before.percent(before.set.threads(), counter),
        after.percent(after.set.threads(), counter));
  }

  /** Where both sides are one run: each of its threads and each of its pools. */
  List<Pair> ofOneRun(Cancellation cancellation) {
    return Stream.concat(after.set.threads().stream(), after.set.pools().stream())
        .distinct()
        .map(series -> pair(series.id().name(), series.members(), series.members(), cancellation))
        .toList();
  }

  /** Ids differ from run to run, so threads are matched by name. */
  List<Pair> byName(boolean pooled, Cancellation cancellation) {
    Set<String> names =
        Stream.concat(before.set.threads().stream(), after.set.threads().stream())
            .map(thread -> thread.id().name())
            .collect(Collectors.toSet());
    // One run may know a thread's full name where the other has it clipped.
    Map<String, String> shortest = new HashMap<>();
    names.forEach(name -> shortest.put(name, ThreadNames.asIn(names, name)));
    Map<String, String> families = pooled ? Pools.families(shortest.values()) : Map.of();
    UnaryOperator<String> key =
        name -> {
          String known = shortest.getOrDefault(name, name);
          return families.getOrDefault(known, known);
        };
    Map<String, List<ThreadSeries>> earlier = grouped(before, key);
    Map<String, List<ThreadSeries>> later = grouped(after, key);
    return Stream.concat(earlier.keySet().stream(), later.keySet().stream())
        .distinct()
        .sorted()
        .map(
            name ->
                pair(
                    name,
                    earlier.getOrDefault(name, List.of()),
                    later.getOrDefault(name, List.of()),
                    cancellation))
        .toList();
  }

  private static Map<String, List<ThreadSeries>> grouped(Side side, UnaryOperator<String> key) {
    return side.set.threads().stream()
        .collect(Collectors.groupingBy(thread -> key.apply(thread.id().name())));
  }

  private Pair pair(
      String name,
      List<ThreadSeries> earlier,
      List<ThreadSeries> later,
      Cancellation cancellation) {
    cancellation.check();
    List<String> names =
        Stream.concat(earlier.stream(), later.stream()).map(t -> t.id().name()).distinct().toList();
    boolean pool = earlier.size() > 1 || later.size() > 1;
    Subject subject =
        new Subject(
            pool ? Subject.Kind.POOL : Subject.Kind.THREAD,
            names.size() == 1 ? names.get(0) : name,
            later.stream().map(ThreadSeries::id).toList());
    return new Pair(
        subject,
        Metric.CPU,
        before.percent(earlier, Counter.CPU),
        after.percent(later, Counter.CPU));
  }
}
