package org.nightjar.engine.track;

import org.nightjar.engine.time.TimeRange;

/** {@code count} buckets of {@code width} nanoseconds each, end to end from {@code start}. */
public record Grid(long start, long width, int count) {
  /** At most about {@code most} buckets of a round width, on round times, that cover the range. */
  public static Grid covering(TimeRange range, int most) {
    return withWidth(range, RoundSteps.atLeast(range.length() / Math.max(1, most)));
  }

  public static Grid withWidth(TimeRange range, long width) {
    long start = Math.floorDiv(range.start(), width) * width;
    return new Grid(start, width, Math.toIntExact((range.end() - start - 1) / width + 1));
  }

  public long startOf(int bucket) {
    return start + bucket * width;
  }

  public TimeRange range() {
    return new TimeRange(start, startOf(count));
  }

  /** The bucket of a time within {@link #range}. */
  public int bucketOf(long time) {
    return (int) ((time - start) / width);
  }
}
