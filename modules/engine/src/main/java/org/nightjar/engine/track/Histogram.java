package org.nightjar.engine.track;

import java.util.Arrays;

/**
 * Counts of values rounded to seven significant bits, so that a quantile is within 0.8% of the true
 * one and whole numbers up to 128 are exact. Merging loses nothing further.
 */
public final class Histogram {
  private static final int DROPPED_BITS = 46;
  private static final long LARGEST_BIN = Double.doubleToLongBits(Double.MAX_VALUE) >> DROPPED_BITS;

  private static final int[] NO_BINS = {};

  // An open-addressed table, in which a count of 0 marks a free slot.
  private int[] bins = new int[8];
  private long[] counts = new long[8];
  private int used;
  private long total;

  /** The bins in use when a quantile was last asked for. None is ever removed. */
  private volatile int[] ascending = NO_BINS;

  /** Bins ascend with their values. */
  static int binOf(double value) {
    long bits = Double.doubleToRawLongBits(Math.abs(value));
    int bin = (int) Math.min(LARGEST_BIN, (bits + (1L << (DROPPED_BITS - 1))) >>> DROPPED_BITS);
    return value < 0 ? -bin : bin;
  }

  static double valueOf(int bin) {
    return Math.copySign(Double.longBitsToDouble((long) Math.abs(bin) << DROPPED_BITS), bin);
  }

  /** Counts a finite value. */
  public void add(double value) {
    addToBin(binOf(value), 1);
  }

  public void addAll(Histogram other) {
    // In the order of a larger table, bins would all crowd at one end of a smaller.
    while (bins.length < other.bins.length) {
      grow();
    }
    for (int slot = 0; slot < other.bins.length; slot++) {
      if (other.counts[slot] != 0) {
        addToBin(other.bins[slot], other.counts[slot]);
      }
    }
  }

  void addToBin(int bin, long count) {
    int slot = slotOf(bin);
    boolean fresh = counts[slot] == 0;
    bins[slot] = bin;
    counts[slot] += count;
    total += count;
    if (fresh && ++used * 4 > bins.length * 3) {
      grow();
    }
  }

  private int slotOf(int bin) {
    int mask = bins.length - 1;
    int slot = (bin * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(mask);
    while (counts[slot] != 0 && bins[slot] != bin) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    int[] oldBins = bins;
    long[] oldCounts = counts;
    bins = new int[oldBins.length * 2];
    counts = new long[bins.length];
    for (int old = 0; old < oldBins.length; old++) {
      if (oldCounts[old] != 0) {
        int slot = slotOf(oldBins[old]);
        bins[slot] = oldBins[old];
        counts[slot] = oldCounts[old];
      }
    }
  }

  public long count() {
    return total;
  }

  public double median() {
    return quantile(0.5);
  }

  /** The least value that this share of the values do not exceed, or NaN if there are none. */
  public double quantile(double share) {
    long rank = (long) Math.ceil(share * (double) total);
    for (int bin : ascending()) {
      rank -= counts[slotOf(bin)];
      if (rank <= 0) {
        return valueOf(bin);
      }
    }
    return Double.NaN;
  }

  private int[] ascending() {
    if (ascending.length != used) {
      int[] found = new int[used];
      int size = 0;
      for (int slot = 0; slot < bins.length; slot++) {
        if (counts[slot] != 0) {
          found[size++] = bins[slot];
        }
      }
      Arrays.sort(found, 0, size);
      ascending = Arrays.copyOf(found, size);
    }
    return ascending;
  }
}
