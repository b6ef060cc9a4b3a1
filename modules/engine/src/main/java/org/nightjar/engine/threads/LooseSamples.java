package org.nightjar.engine.threads;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Gathers samples that come in any order, each with a time of its own, into thread series. */
public final class LooseSamples {
  /** A pause in all samples of this many usual intervals is a gap. */
  private static final int INTERVALS_IN_GAP = 10;

  private static final long COARSEST_TICK = 20 * Nanos.MILLISECOND;

  private record Key(long pid, long tid) {}

  /** The samples of one thread from its birth to its end, in order of time. */
  @SuppressWarnings("ArrayRecordComponent") // Lives are never compared.
  private record Life(ThreadId id, long[] times, long[] totals) {}

  private static final class Gathered {
    final LongList times = new LongList();
    final LongList totals = new LongList();
    final LongList names = new LongList();
    long latestTotal;
  }

  private final Map<Key, Gathered> threads = new LinkedHashMap<>();
  private final Map<String, Integer> nameNumbers = new LinkedHashMap<>();
  private final LongList sampleTimes = new LongList();
  private long latestTime = Long.MIN_VALUE;

  public void add(ThreadId id, long time, long cpuTotal) {
    Gathered thread = threads.computeIfAbsent(new Key(id.pid(), id.tid()), key -> new Gathered());
    nameNumbers.putIfAbsent(id.name(), nameNumbers.size());
    thread.times.add(time);
    thread.totals.add(cpuTotal);
    thread.names.add(requireNonNull(nameNumbers.get(id.name())));
    thread.latestTotal = cpuTotal;
    if (time != latestTime) {
      latestTime = time;
      sampleTimes.add(time);
    }
  }

  /** The total that was last added for this thread, or 0. */
  public long latestTotal(ThreadId id) {
    Gathered thread = threads.get(new Key(id.pid(), id.tid()));
    return thread == null ? 0 : thread.latestTotal;
  }

  public Samples gathered() {
    List<String> names = List.copyOf(nameNumbers.keySet());
    List<Life> lives = new ArrayList<>();
    threads.forEach((key, thread) -> addLives(key, thread, names, lives));
    if (lives.isEmpty()) {
      return Samples.NONE;
    }
    long[] all = distinctTimes();
    long usual =
        lives.stream()
            .max(Comparator.comparingInt(life -> life.times.length))
            .map(life -> SampleClock.medianInterval(life.times, life.times.length))
            .orElseThrow();
    int[] gaps =
        IntStream.range(1, all.length)
            .filter(sample -> usual > 0 && all[sample] - all[sample - 1] > INTERVALS_IN_GAP * usual)
            .toArray();
    SampleClock shared = new SampleClock(all, all.length, gaps);
    long tick = commonStep(lives);
    List<ThreadSeries> series =
        lives.stream()
            .map(life -> fromBirth(life, shared))
            .filter(life -> life.times.length > 1)
            .map(life -> series(life, shared, tick))
            .toList();
    return new Samples(series, Map.of(), List.of(), List.of(), shared.gaps(), List.of(), Map.of());
  }

  private long[] distinctTimes() {
    Longs times = sampleTimes.snapshot();
    long[] sorted = IntStream.range(0, times.size()).mapToLong(times::get).sorted().toArray();
    return IntStream.range(0, sorted.length)
        .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
        .mapToLong(i -> sorted[i])
        .toArray();
  }

  private static void addLives(Key key, Gathered thread, List<String> names, List<Life> lives) {
    Longs times = thread.times.snapshot();
    Longs totals = thread.totals.snapshot();
    int[] order = timeOrder(times);
    int first = 0;
    for (int next = 1; next <= order.length; next++) {
      // A total that falls belongs to a new thread with the same id.
      if (next == order.length || totals.get(order[next]) < totals.get(order[next - 1])) {
        String name = names.get((int) thread.names.snapshot().get(order[next - 1]));
        lives.add(
            new Life(
                new ThreadId(key.pid, key.tid, name),
                Arrays.stream(order, first, next).mapToLong(times::get).toArray(),
                Arrays.stream(order, first, next).mapToLong(totals::get).toArray()));
        first = next;
      }
    }
  }

  /** Of rows with equal times, only the first. */
  private static int[] timeOrder(Longs times) {
    IntStream rows = IntStream.range(0, times.size());
    if (IntStream.range(1, times.size()).allMatch(row -> times.get(row - 1) < times.get(row))) {
      return rows.toArray();
    }
    int[] order =
        rows.boxed().sorted(Comparator.comparingLong(times::get)).mapToInt(row -> row).toArray();
    return IntStream.range(0, order.length)
        .filter(i -> i == 0 || times.get(order[i]) != times.get(order[i - 1]))
        .map(i -> order[i])
        .toArray();
  }

  /** The tick of whatever measured them, which shows as the divisor that all steps share. */
  private static long commonStep(List<Life> lives) {
    long divisor = 0;
    for (Life life : lives) {
      for (int row = 1; row < life.totals.length && divisor != 1; row++) {
        long step = life.totals[row] - life.totals[row - 1];
        while (step != 0) {
          long remainder = divisor % step;
          divisor = step;
          step = remainder;
        }
      }
    }
    return Math.max(1, Math.min(divisor, COARSEST_TICK));
  }

  /** From zero at the round of samples that lacked it, if all its CPU time can have come since. */
  private static Life fromBirth(Life life, SampleClock shared) {
    long first = life.times[0];
    // Rows of one round may be stamped moments apart, so look half an interval back.
    long interval = life.times.length > 1 ? life.times[1] - first : 0;
    int before = shared.sampleAtOrBefore(first - interval / 2 - 1);
    if (before < 0 || shared.isGap(before + 1) || life.totals[0] > first - shared.time(before)) {
      return life;
    }
    return new Life(life.id, prepend(shared.time(before), life.times), prepend(0, life.totals));
  }

  private static long[] prepend(long value, long[] values) {
    long[] longer = new long[values.length + 1];
    longer[0] = value;
    System.arraycopy(values, 0, longer, 1, values.length);
    return longer;
  }

  @SuppressWarnings("EnumOrdinal") // The slots are never stored.
  private static ThreadSeries series(Life life, SampleClock shared, long tick) {
    int count = life.times.length;
    int first = shared.sampleAtOrBefore(life.times[0]);
    SampleClock clock = shared;
    if (shared.sampleAtOrBefore(life.times[count - 1]) != first + count - 1) {
      first = 0;
      clock = ownClock(life.times, shared);
    }
    LongList movedAt = new LongList();
    LongList totals = new LongList();
    for (int row = 0; row < count; row++) {
      if (row == 0 || life.totals[row] != life.totals[row - 1]) {
        movedAt.add(first + (long) row);
        totals.add(life.totals[row]);
      }
    }
    Longs[] counters = new Longs[Counter.values().length];
    Arrays.fill(counters, Longs.EMPTY);
    counters[Counter.CPU.ordinal()] = totals.snapshot();
    Usage usage =
        new MeasuredUsage(clock, first, first + count - 1, tick, movedAt.snapshot(), counters);
    return new ThreadSeries(life.id, usage, List.of());
  }

  private static SampleClock ownClock(long[] times, SampleClock shared) {
    int[] gaps =
        shared.gaps().stream()
            .mapToLong(TimeRange::end)
            .mapToInt(end -> Arrays.binarySearch(times, end))
            .map(found -> found >= 0 ? found : -found - 1)
            .filter(interval -> interval > 0 && interval < times.length)
            .distinct()
            .toArray();
    return new SampleClock(times, times.length, gaps);
  }
}
