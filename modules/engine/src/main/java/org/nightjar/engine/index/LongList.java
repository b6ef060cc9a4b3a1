package org.nightjar.engine.index;

import java.util.Arrays;

/** A list of longs that one thread appends to. Full blocks are packed to the bits they need. */
public final class LongList {
  private PackedBlock[] blocks = new PackedBlock[0];
  private long[] tail = new long[4];
  private int size;

  public void add(long value) {
    int inTail = size & PackedBlock.MASK;
    if (inTail == tail.length) {
      tail = Arrays.copyOf(tail, inTail * 2);
    }
    tail[inTail] = value;
    size = Math.incrementExact(size);
    if (inTail == PackedBlock.MASK) {
      int block = (size >> PackedBlock.SHIFT) - 1;
      if (block == blocks.length) {
        blocks = Arrays.copyOf(blocks, block * 2 + 1);
      }
      blocks[block] = new PackedBlock(tail);
      // Snapshots still read the old tail.
      tail = new long[PackedBlock.SIZE];
    }
  }

  /** Drops all but the first values. Snapshots keep theirs. */
  public void truncate(int newSize) {
    if (newSize >= size) {
      return;
    }
    Longs old = snapshot();
    int first = newSize & ~PackedBlock.MASK;
    tail = new long[PackedBlock.SIZE];
    for (int i = first; i < newSize; i++) {
      tail[i - first] = old.get(i);
    }
    if (first < (size & ~PackedBlock.MASK)) {
      blocks = blocks.clone();
    }
    size = newSize;
  }

  public int size() {
    return size;
  }

  /** The values so far, at no cost. Later additions never touch what it reads. */
  public Longs snapshot() {
    return new Longs(blocks, tail, size);
  }
}
