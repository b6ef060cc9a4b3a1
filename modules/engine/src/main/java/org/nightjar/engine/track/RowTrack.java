package org.nightjar.engine.track;

import java.util.function.IntToLongFunction;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** An amount that rows bring with them. It says nothing of when its source was watching. */
public final class RowTrack implements Track {
  /** The most slots in which a busiest second is sought; over longer ranges the slots widen. */
  private static final int MOST_SLOTS = 1 << 20;

  private final Longs seconds;
  private final Longs amounts;
  private final Longs times;
  private final IntToLongFunction amountOfRow;

  RowTrack(Longs seconds, Longs amounts, Longs times, IntToLongFunction amountOfRow) {
    this.seconds = seconds;
    this.amounts = amounts;
    this.times = times;
    this.amountOfRow = amountOfRow;
  }

  public boolean isEmpty() {
    return seconds.size() == 0;
  }

  @Override
  public void addTo(Buckets buckets) {
    Grid grid = buckets.grid();
    TimeRange range = grid.range();
    if (isEmpty()) {
      return;
    }
    if (grid.width() % Nanos.SECOND != 0 || grid.start() % Nanos.SECOND != 0) {
      times
          .indexesBetween(range.start(), range.end())
          .forEach(
              (int row) ->
                  buckets.add(
                      grid.bucketOf(times.get(row)), (double) amountOfRow.applyAsLong(row)));
      return;
    }
    // Rows out of order enter one second several times, so seconds are summed before they compete.
    Grid slots =
        Grid.withWidth(range, (range.length() / Nanos.SECOND / MOST_SLOTS + 1) * Nanos.SECOND);
    long[] slotSums = new long[slots.count()];
    seconds
        .indexesBetween(range.start(), range.end())
        .forEach(
            (int entry) -> {
              long second = seconds.get(entry);
              int slot = slots.bucketOf(second);
              slotSums[slot] += amounts.get(entry);
              buckets.add(grid.bucketOf(second), (double) amounts.get(entry));
              buckets.noteRate(
                  grid.bucketOf(second), (double) slotSums[slot] * Nanos.SECOND / slots.width());
            });
  }
}
