package org.nightjar.charts;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;

/** One number for each bucket of a grid, unchanging. NaN stands for a bucket that has none. */
final class Values {
  private final Grid grid;
  private final double[] numbers;

  Values(Grid grid, IntToDoubleFunction ofBucket) {
    this.grid = grid;
    this.numbers = new double[grid.count()];
    Arrays.setAll(numbers, ofBucket);
  }

  static Values constant(Grid grid, double number) {
    return new Values(grid, bucket -> number);
  }

  Grid grid() {
    return grid;
  }

  /** NaN beyond the grid. */
  double get(int bucket) {
    return bucket < 0 || bucket >= numbers.length ? Double.NaN : numbers[bucket];
  }

  double at(long time) {
    return grid.range().contains(time) ? numbers[grid.bucketOf(time)] : Double.NaN;
  }

  /** Whether both neighbours have the same number, so that a line needs no point there. */
  boolean isLevelAt(int bucket) {
    return get(bucket - 1) == get(bucket) && get(bucket) == get(bucket + 1);
  }

  /** With runs of at most so many buckets without a number filled in on a straight line. */
  Values bridged(int most) {
    double[] filled = numbers.clone();
    int last = -1;
    for (int bucket = 0; bucket < numbers.length; bucket++) {
      if (!Double.isNaN(numbers[bucket])) {
        if (last >= 0 && bucket - last <= most + 1) {
          double slope = (numbers[bucket] - numbers[last]) / (bucket - last);
          for (int between = last + 1; between < bucket; between++) {
            filled[between] = numbers[last] + slope * (between - last);
          }
        }
        last = bucket;
      }
    }
    return new Values(grid, bucket -> filled[bucket]);
  }

  Values map(DoubleUnaryOperator change) {
    return new Values(grid, bucket -> change.applyAsDouble(numbers[bucket]));
  }

  /** A bucket has no number only if it has none in both. */
  Values plus(Values other) {
    return new Values(
        grid,
        bucket -> {
          double mine = numbers[bucket];
          double theirs = other.numbers[bucket];
          return Double.isNaN(mine) ? theirs : Double.isNaN(theirs) ? mine : mine + theirs;
        });
  }

  /** Without the buckets that lie wholly outside a range. */
  Values within(TimeRange range) {
    return new Values(
        grid,
        bucket ->
            grid.startOf(bucket) < range.end() && grid.startOf(bucket + 1) > range.start()
                ? numbers[bucket]
                : Double.NaN);
  }

  /** The same numbers at other times. */
  Values on(Grid other) {
    return new Values(other, this::get);
  }

  /** Negative infinity if there are no numbers. */
  double highest() {
    double highest = Double.NEGATIVE_INFINITY;
    for (double number : numbers) {
      highest = number > highest ? number : highest;
    }
    return highest;
  }

  /** Positive infinity if there are no numbers. */
  double lowest() {
    double lowest = Double.POSITIVE_INFINITY;
    for (double number : numbers) {
      lowest = number < lowest ? number : lowest;
    }
    return lowest;
  }

  /** The number that this share of them does not exceed; NaN if there are none. */
  double quantile(double share) {
    double[] sorted = Arrays.stream(numbers).filter(Double::isFinite).sorted().toArray();
    return sorted.length == 0 ? Double.NaN : sorted[(int) (share * (sorted.length - 1))];
  }

  double sum() {
    return Arrays.stream(numbers).filter(Double::isFinite).sum();
  }
}
