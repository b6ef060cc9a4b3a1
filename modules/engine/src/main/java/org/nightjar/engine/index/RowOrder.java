package org.nightjar.engine.index;

import java.util.BitSet;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/**
 * An unchanging order of rows by time. Rows beyond those that were sorted follow as numbered.
 *
 * @param moves for each position, its row less the position itself, which packs into few bits
 * @param laterFirst whether equal times go by falling row
 */
public record RowOrder(Longs moves, Longs times, boolean laterFirst) {
  public static final RowOrder AS_NUMBERED = new RowOrder(Longs.EMPTY, Longs.EMPTY, false);

  /** About how many rows can be gone through in the time of finding one. */
  private static final int SEARCH_COST = 32;

  public int rowAt(int position) {
    return position < moves.size() ? position + (int) moves.get(position) : position;
  }

  public int positionOf(int row) {
    return row < moves.size() ? countBefore(times.get(row), row) : row;
  }

  /** How many of the sorted rows come before one with this time and number. */
  int countBefore(long time, int row) {
    int low = 0;
    int high = moves.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int other = rowAt(middle);
      long otherTime = times.get(other);
      if (otherTime < time || (otherTime == time && (laterFirst ? other > row : other < row))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public RoaringBitmap positionsOf(RoaringBitmap rows) {
    int sorted = moves.size();
    long among = sorted == 0 ? 0 : rows.rangeCardinality(0, sorted);
    if (among == 0 || among == sorted) {
      return rows;
    }
    RoaringBitmap positions = RoaringBitmap.remove(rows, 0L, sorted);
    if (among < sorted / SEARCH_COST) {
      rows.forEach((int row) -> positions.add(positionOf(row)));
      return positions;
    }
    BitSet chosen = BitSetUtil.bitsetOf(rows);
    RoaringBitmapWriter<RoaringBitmap> found = RoaringBitmapWriter.writer().get();
    for (int position = 0; position < sorted; position++) {
      if (chosen.get(rowAt(position))) {
        found.add(position);
      }
    }
    positions.or(found.get());
    return positions;
  }
}
