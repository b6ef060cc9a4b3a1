package org.nightjar.engine.threads;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;

/** Gathers samples that come in any order, each with a time of its own, into thread series. */
final class LooseSamples {
  private record Key(long pid, long tid) {}

  private static final class Gathered {
    final LongList times = new LongList();
    final LongList totals = new LongList();
    final LongList names = new LongList();
    long latestTotal;
  }

  private final Map<Key, Gathered> threads = new LinkedHashMap<>();
  private final Map<String, Integer> nameNumbers = new LinkedHashMap<>();
  private final NavigableSet<Long> sampleTimes = new TreeSet<>();

  void add(ThreadId id, long time, long cpuTotal) {
    Gathered thread = threads.computeIfAbsent(new Key(id.pid(), id.tid()), key -> new Gathered());
    nameNumbers.putIfAbsent(id.name(), nameNumbers.size());
    thread.times.add(time);
    thread.totals.add(cpuTotal);
    thread.names.add(requireNonNull(nameNumbers.get(id.name())));
    thread.latestTotal = cpuTotal;
    sampleTimes.add(time);
  }

  /** The total that was last added for this thread, or 0. */
  long latestTotal(ThreadId id) {
    Gathered thread = threads.get(new Key(id.pid(), id.tid()));
    return thread == null ? 0 : thread.latestTotal;
  }

  List<ThreadSeries> series() {
    List<String> names = List.copyOf(nameNumbers.keySet());
    List<ThreadSeries> series = new ArrayList<>();
    threads.forEach(
        (key, thread) -> {
          Longs times = thread.times.snapshot();
          Longs totals = thread.totals.snapshot();
          int[] order =
              IntStream.range(0, times.size())
                  .boxed()
                  .sorted(Comparator.comparingLong(times::get))
                  .mapToInt(Integer::intValue)
                  .toArray();
          int first = 0;
          for (int next = 1; next <= order.length; next++) {
            // A total that falls belongs to a new thread with the same id.
            if (next == order.length || totals.get(order[next]) < totals.get(order[next - 1])) {
              String name = names.get((int) thread.names.snapshot().get(order[next - 1]));
              life(
                      new ThreadId(key.pid, key.tid, name),
                      times,
                      totals,
                      Arrays.copyOfRange(order, first, next))
                  .ifPresent(series::add);
              first = next;
            }
          }
        });
    return series;
  }

  private Optional<ThreadSeries> life(ThreadId id, Longs times, Longs totals, int[] order) {
    SeriesBuilder thread = new SeriesBuilder(id.pid(), id.tid(), id.name(), 0);
    LongList ownTimes = new LongList();
    long previousTime = Long.MIN_VALUE;
    long previousTotal = -1;
    OptionalLong birth = sampleBeforeBirth(times, totals, order);
    if (birth.isPresent()) {
      ownTimes.add(birth.getAsLong());
      thread.add(0, 0);
    }
    for (int row : order) {
      if (times.get(row) > previousTime) {
        if (totals.get(row) != previousTotal) {
          thread.add(ownTimes.size(), totals.get(row));
        }
        previousTime = times.get(row);
        previousTotal = totals.get(row);
        ownTimes.add(previousTime);
      }
    }
    return thread.snapshot(ownTimes.snapshot());
  }

  /** The round of samples that lacked the thread, if all its CPU time can have come since. */
  private OptionalLong sampleBeforeBirth(Longs times, Longs totals, int[] order) {
    long first = times.get(order[0]);
    // Rows of one round may be stamped moments apart, so look half an interval back.
    long interval = order.length > 1 ? times.get(order[1]) - first : 0;
    Long before = sampleTimes.lower(first - interval / 2);
    return before != null && totals.get(order[0]) <= first - before
        ? OptionalLong.of(before)
        : OptionalLong.empty();
  }
}
