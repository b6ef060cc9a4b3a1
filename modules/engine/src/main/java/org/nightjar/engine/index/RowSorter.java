package org.nightjar.engine.index;

import java.util.Arrays;

/**
 * Keeps a growing list of rows sorted by time. It stores nothing while they come in order, and
 * otherwise sorts again only from the first position that the new rows disturb.
 */
public final class RowSorter {
  private static final int RUN_ROWS = 4096;

  private final boolean laterFirst;
  private final LongList moves = new LongList();
  private Longs times = Longs.EMPTY;

  /** The first rows, whose times will not change. Those beyond {@link #moves} are in order. */
  private int settled;

  /** The rows that {@link #moves} and {@link #times} cover, which may be more. */
  private int sorted;

  /** {@code laterFirst} reverses equal times, for a source that has its newest rows first. */
  public RowSorter(boolean laterFirst) {
    this.laterFirst = laterFirst;
  }

  /** Notes that the rows from this one on may have other times at the next {@link #extend}. */
  public void forgetFrom(int row) {
    settled = Math.min(settled, row);
  }

  public RowOrder order() {
    return new RowOrder(moves.snapshot(), times, laterFirst);
  }

  public void extend(Longs all) {
    if (moves.size() == 0 && !laterFirst && isAscending(all, Math.max(0, settled - 1))) {
      settled = sorted = all.size();
      times = all;
      return;
    }
    while (moves.size() < sorted) {
      moves.add(0);
    }
    RowOrder old = order();
    int from = sorted;
    long earliest = Long.MAX_VALUE;
    for (int row = settled; row < Math.max(sorted, all.size()); row++) {
      from = row < sorted ? Math.min(from, old.positionOf(row)) : from;
      earliest = row < all.size() ? Math.min(earliest, all.get(row)) : earliest;
    }
    from = Math.min(from, old.countBefore(earliest, Integer.MAX_VALUE));
    moves.truncate(from);
    merge(old, from, all);
    settled = sorted = all.size();
    times = all;
  }

  private static boolean isAscending(Longs values, int from) {
    long previous = Long.MIN_VALUE;
    for (int row = from; row < values.size(); row++) {
      long value = values.get(row);
      if (value < previous) {
        return false;
      }
      previous = value;
    }
    return true;
  }

  /**
   * Merges the old order from a position on with the new rows, a run of which is sorted at a time.
   */
  private void merge(RowOrder old, int from, Longs all) {
    int runs = (all.size() - settled + RUN_ROWS - 1) / RUN_ROWS;
    OldRows rest = new OldRows(old, from, all);
    boolean hasRest = rest.advance();
    long[] earliest = new long[runs + (hasRest ? 1 : 0)];
    Arrays.setAll(
        earliest,
        run -> run == runs ? rest.time() : Arrays.stream(timesOf(run, all)).min().orElseThrow());
    RunMerge<Rows> merge =
        new RunMerge<>(earliest, run -> run == runs ? rest : new NewRows(run, all));
    for (Rows next = merge.next(); next != null; next = merge.next()) {
      moves.add((long) next.row - moves.size());
    }
  }

  private long[] timesOf(int run, Longs all) {
    int first = settled + run * RUN_ROWS;
    long[] values = new long[Math.min(RUN_ROWS, all.size() - first)];
    Arrays.setAll(values, i -> all.get(first + i));
    return values;
  }

  private abstract class Rows implements RunMerge.Run {
    private final Longs all;
    private long time;
    int row;

    Rows(Longs all) {
      this.all = all;
    }

    final void moveTo(int next) {
      row = next;
      time = all.get(next);
    }

    @Override
    public long time() {
      return time;
    }

    @Override
    public long tieBreaker() {
      return laterFirst ? -row : row;
    }
  }

  private final class OldRows extends Rows {
    private final RowOrder old;
    private int position;

    OldRows(RowOrder old, int from, Longs all) {
      super(all);
      this.old = old;
      this.position = from;
    }

    @Override
    public boolean advance() {
      while (position < sorted) {
        int next = old.rowAt(position++);
        if (next < settled) {
          moveTo(next);
          return true;
        }
      }
      return false;
    }
  }

  private final class NewRows extends Rows {
    private final int first;

    /** Narrow, since in a shuffled log every run is open at once. */
    private final short[] order;

    private int place;

    NewRows(int run, Longs all) {
      super(all);
      first = settled + run * RUN_ROWS;
      int[] indexes = RunMerge.sortedIndexes(timesOf(run, all), laterFirst);
      order = new short[indexes.length];
      for (int i = 0; i < order.length; i++) {
        order[i] = (short) indexes[i];
      }
      moveTo(first + order[0]);
    }

    @Override
    public boolean advance() {
      if (++place == order.length) {
        return false;
      }
      moveTo(first + order[place]);
      return true;
    }
  }
}
