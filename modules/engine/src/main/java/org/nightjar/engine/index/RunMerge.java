package org.nightjar.engine.index;

import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs that are each in the order of time, opening one only when its earliest time is due.
 */
public final class RunMerge<R extends RunMerge.Run> {
  /** A cursor that starts on its first entry. */
  public interface Run {
    long time();

    /** Among equal times, the lowest comes first. */
    long tieBreaker();

    /** False if there is no further entry. */
    boolean advance();
  }

  private final long[] earliest;
  private final int[] due;
  private final IntFunction<R> opener;
  private final Queue<R> waiting = new PriorityQueue<>(RunMerge::compare);
  private int opened;
  private @Nullable R current;

  /** {@code opener} is given an index into {@code earliest}. */
  public RunMerge(long[] earliest, IntFunction<R> opener) {
    this.earliest = earliest;
    this.due = sortedIndexes(earliest, /* laterFirst= */ false);
    this.opener = opener;
  }

  private static int compare(Run one, Run other) {
    int order = Long.compare(one.time(), other.time());
    return order == 0 ? Long.compare(one.tieBreaker(), other.tieBreaker()) : order;
  }

  /** The run whose cursor is on the next entry, or null at the end. */
  public @Nullable R next() {
    R best = current != null && current.advance() ? current : waiting.poll();
    while (true) {
      if (best != null && !waiting.isEmpty() && compare(waiting.element(), best) < 0) {
        waiting.add(best);
        best = waiting.remove();
      }
      if (opened == due.length || (best != null && earliest[due[opened]] > best.time())) {
        current = best;
        return best;
      }
      waiting.add(opener.apply(due[opened++]));
      best = best == null ? waiting.remove() : best;
    }
  }

  /** The indexes of the times, by time. Equal ones keep their order, or have it reversed. */
  public static int[] sortedIndexes(long[] times, boolean laterFirst) {
    int[] indexes = new int[times.length];
    Arrays.setAll(indexes, i -> laterFirst ? times.length - 1 - i : i);
    mergeSort(times, indexes, new int[times.length / 2 + 1], 0, times.length);
    return indexes;
  }

  /** The JDK sorts by a key only what is boxed. This takes linear time on what is nearly sorted. */
  private static void mergeSort(long[] times, int[] indexes, int[] spare, int from, int end) {
    int middle = (from + end) >>> 1;
    if (middle == from) {
      return;
    }
    mergeSort(times, indexes, spare, from, middle);
    mergeSort(times, indexes, spare, middle, end);
    if (times[indexes[middle - 1]] <= times[indexes[middle]]) {
      return;
    }
    System.arraycopy(indexes, from, spare, 0, middle - from);
    int right = middle;
    for (int left = 0, to = from; left < middle - from; to++) {
      indexes[to] =
          right < end && times[indexes[right]] < times[spare[left]]
              ? indexes[right++]
              : spare[left++];
    }
  }
}
