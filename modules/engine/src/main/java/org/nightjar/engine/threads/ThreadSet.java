package org.nightjar.engine.threads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.TimeRange;

/** The threads of a workspace at one moment, with the full names that stacks give. Thread-safe. */
public final class ThreadSet {
  private record Rest(Set<ThreadSeries> shown, Optional<ThreadSeries> series) {}

  private record Ranked(ThreadSeries series, long amount) {}

  private final List<Samples> parts;
  private final StackOwners owners;
  private @Nullable List<ThreadSeries> pools;
  private @Nullable ThreadSeries total;
  private @Nullable Rest rest;

  ThreadSet(List<Samples> parts) {
    this.parts = parts;
    this.owners = new StackOwners(parts);
  }

  boolean isOf(List<Samples> others) {
    return parts.size() == others.size()
        && IntStream.range(0, parts.size()).allMatch(i -> parts.get(i).isSameAs(others.get(i)));
  }

  /** They include one {@link ThreadId#EXITED} for each process that needs it. */
  public List<ThreadSeries> threads() {
    return owners.threads();
  }

  /** Every thread once: summed into its pool, or as itself if it is alone in its family. */
  public synchronized List<ThreadSeries> pools() {
    if (pools == null) {
      pools = Pools.of(threads());
    }
    return pools;
  }

  /** The thread or the pool that has this id. */
  public Optional<ThreadSeries> find(ThreadId id) {
    return Stream.concat(threads().stream(), pools().stream())
        .filter(each -> each.id().equals(id))
        .findFirst();
  }

  /** All threads added up; empty if there are none. */
  public synchronized Optional<ThreadSeries> total() {
    if (total == null && !threads().isEmpty()) {
      total = ThreadSeries.sum("All threads", threads());
    }
    return Optional.ofNullable(total);
  }

  /** All threads but a few of {@link #threads} or {@link #pools}, added up; empty if none stay. */
  public synchronized Optional<ThreadSeries> rest(List<ThreadSeries> shown) {
    Set<ThreadSeries> key = Set.copyOf(shown);
    if (rest == null || !rest.shown.equals(key)) {
      rest = new Rest(key, total().flatMap(all -> without(all, shown)));
    }
    return rest.series;
  }

  private Optional<ThreadSeries> without(ThreadSeries all, List<ThreadSeries> shown) {
    Set<ThreadSeries> taken = new HashSet<>();
    shown.forEach(series -> taken.addAll(series.members()));
    List<ThreadSeries> others = threads().stream().filter(each -> !taken.contains(each)).toList();
    if (others.isEmpty()) {
      return Optional.empty();
    }
    Usage usage =
        SummedUsage.without(all.usage(), shown.stream().map(ThreadSeries::usage).toList());
    return Optional.of(new ThreadSeries(new ThreadId(all.id().pid(), 0, "Others"), usage, others));
  }

  /** Those whose counter grew within the range, by how much, highest first. */
  public static List<ThreadSeries> busiest(
      List<ThreadSeries> series, Counter counter, TimeRange range) {
    List<Ranked> busy = new ArrayList<>();
    for (ThreadSeries each : series) {
      long amount = each.usage().growthIn(counter, range);
      if (amount > 0) {
        busy.add(new Ranked(each, amount));
      }
    }
    busy.sort(Comparator.comparingLong(Ranked::amount).reversed());
    return busy.stream().map(Ranked::series).toList();
  }

  /** The counters that any thread has. */
  public List<Counter> counters() {
    return Stream.of(Counter.values())
        .filter(counter -> threads().stream().anyMatch(thread -> thread.has(counter)))
        .toList();
  }

  /** Names by pid, where the source gives them. */
  public Map<Long, String> processes() {
    Map<Long, String> names = new HashMap<>();
    parts.forEach(part -> names.putAll(part.processes()));
    return names;
  }

  public List<GaugeSeries> gauges() {
    return parts.stream().flatMap(part -> part.gauges().stream()).toList();
  }

  /** The ports on which the processes listened. */
  public List<ProcessPort> ports() {
    return parts.stream().flatMap(part -> part.ports().stream()).toList();
  }

  /** When a source was not sampling, between its first sample and its last. */
  public List<TimeRange> gaps() {
    return parts.stream()
        .flatMap(part -> part.gaps().stream())
        .sorted(Comparator.comparingLong(TimeRange::start))
        .toList();
  }

  /** Sentences on dumps whose times do not fit the samples. */
  public List<String> doubts() {
    return owners.doubts();
  }

  /** In order of time. */
  public List<Stack> stacks() {
    return owners.stacks();
  }

  /** Those of a thread, or of the members of a pool, in order of time. */
  public List<Stack> stacksOf(ThreadSeries series) {
    return series.members().stream()
        .flatMap(thread -> owners.stacksOf(thread).stream())
        .sorted(Comparator.comparingLong(Stack::time))
        .toList();
  }

  /** The threads alive within a range that a log may mean by this name. */
  public NameMatch named(String logName, TimeRange range) {
    return NameMatch.among(
        threads().stream().filter(each -> !each.watched().intersection(range).isEmpty()).toList(),
        logName);
  }
}
