package org.nightjar.engine.track;

import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * Tracks summed over a grid. Beside its sum, a bucket knows how much of it was watched, so that
 * missing time is not shown as zero, and its highest rate, so that a spike survives zooming out.
 */
public final class Buckets {
  private final Grid grid;
  private final double[] sums;
  private final double[] highs;
  private final long[] watched;

  public Buckets(Grid grid) {
    this.grid = grid;
    this.sums = new double[grid.count()];
    this.highs = new double[grid.count()];
    this.watched = new long[grid.count()];
  }

  public Grid grid() {
    return grid;
  }

  public void add(int bucket, double amount) {
    sums[bucket] += amount;
  }

  /** Notes an amount per second that held during some part of the bucket. */
  public void noteRate(int bucket, double perSecond) {
    highs[bucket] = Math.max(highs[bucket], perSecond);
  }

  /** Notes that a track was being measured throughout this range. */
  public void watch(TimeRange range) {
    TimeRange inside = range.intersection(grid.range());
    if (inside.isEmpty()) {
      return;
    }
    for (int bucket = grid.bucketOf(inside.start());
        bucket <= grid.bucketOf(inside.end() - 1);
        bucket++) {
      long overlap =
          Math.min(inside.end(), grid.startOf(bucket + 1))
              - Math.max(inside.start(), grid.startOf(bucket));
      watched[bucket] = Math.max(watched[bucket], overlap);
    }
  }

  public double sum(int bucket) {
    return sums[bucket];
  }

  /** The mean amount per second while watched, or NaN if the bucket was not watched. */
  public double rate(int bucket) {
    return watched[bucket] == 0 ? Double.NaN : sums[bucket] * Nanos.SECOND / watched[bucket];
  }

  /** The highest rate noted, which is never below the mean. */
  public double high(int bucket) {
    return Math.max(highs[bucket], rate(bucket));
  }
}
