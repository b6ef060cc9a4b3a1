package org.nightjar.engine.track;

import java.util.Arrays;

/** Distribution tracks merged over a grid. */
public final class Histograms {
  private final Grid grid;
  private final Histogram[] buckets;

  public Histograms(Grid grid) {
    this.grid = grid;
    this.buckets = new Histogram[grid.count()];
    Arrays.setAll(buckets, bucket -> new Histogram());
  }

  public Grid grid() {
    return grid;
  }

  public Histogram at(int bucket) {
    return buckets[bucket];
  }

  /** How many values all buckets hold together. */
  public long count() {
    return Arrays.stream(buckets).mapToLong(Histogram::count).sum();
  }

  /** Merges in others that have the same grid. */
  public void addAll(Histograms others) {
    for (int bucket = 0; bucket < buckets.length; bucket++) {
      buckets[bucket].addAll(others.buckets[bucket]);
    }
  }
}
