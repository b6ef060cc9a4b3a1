package org.nightjar.engine.index;

/** A fixed number of longs, stored as multiples of a common step above their lowest. */
final class PackedBlock {
  static final int SHIFT = 10;
  static final int SIZE = 1 << SHIFT;
  static final int MASK = SIZE - 1;

  final long low;
  final long high;
  private final long step;
  private final int bits;
  private final long[] words;

  PackedBlock(long[] values) {
    long lowest = Long.MAX_VALUE;
    long highest = Long.MIN_VALUE;
    for (long value : values) {
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
    low = lowest;
    high = highest;
    step = high - low < 0 ? 1 : commonStep(values, low);
    bits = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros((high - low) / step));
    words = new long[SIZE * bits / Long.SIZE + 1];
    for (int i = 0; i < SIZE; i++) {
      long packed = step == 1 ? values[i] - low : (values[i] - low) / step;
      int bit = i * bits;
      words[bit >> 6] |= packed << bit;
      words[(bit >> 6) + 1] |= packed >>> 1 >>> ~bit;
    }
  }

  /** Times in nanoseconds mostly come from clocks that tick in milliseconds or microseconds. */
  private static long commonStep(long[] values, long low) {
    long step = 1_000_000;
    for (int i = 0; i < SIZE && step > 1; i++) {
      while ((values[i] - low) % step != 0) {
        step /= 1000;
      }
    }
    return step;
  }

  long get(int index) {
    int bit = index * bits;
    long packed = (words[bit >> 6] >>> bit) | (words[(bit >> 6) + 1] << 1 << ~bit);
    return low + (packed & (-1L >>> -bits)) * step;
  }
}
