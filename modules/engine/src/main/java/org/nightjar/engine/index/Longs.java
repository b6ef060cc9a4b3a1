package org.nightjar.engine.index;

import java.util.Objects;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/** An unchanging view of a {@link LongList}. */
public final class Longs {
  public static final Longs EMPTY = new LongList().snapshot();

  private final PackedBlock[] blocks;
  private final long[] tail;
  private final int size;
  private final int packed;

  Longs(PackedBlock[] blocks, long[] tail, int size) {
    this.blocks = blocks;
    this.tail = tail;
    this.size = size;
    this.packed = size & ~PackedBlock.MASK;
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    Objects.checkIndex(index, size);
    return index < packed
        ? blocks[index >> PackedBlock.SHIFT].get(index & PackedBlock.MASK)
        : tail[index - packed];
  }

  /** For an ascending list: how many values are at most {@code value}. */
  public int countAtMost(long value) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (get(middle) <= value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The indexes of values from {@code from} up to {@code until}. The list may be in any order. */
  public RoaringBitmap indexesBetween(long from, long until) {
    RoaringBitmapWriter<RoaringBitmap> found = RoaringBitmapWriter.writer().get();
    for (int first = 0; first < size; first += PackedBlock.SIZE) {
      int end = first + Math.min(PackedBlock.SIZE, size - first);
      if (first < packed) {
        PackedBlock block = blocks[first >> PackedBlock.SHIFT];
        if (block.high < from || block.low >= until) {
          continue;
        }
        if (block.low >= from && block.high < until) {
          found.add((long) first, (long) end);
          continue;
        }
      }
      for (int i = first; i < end; i++) {
        long value = get(i);
        if (value >= from && value < until) {
          found.add(i);
        }
      }
    }
    return found.get();
  }
}
