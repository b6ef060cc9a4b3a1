package org.nightjar.engine.logs;

import java.io.IOException;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Tests some of an index's rows, a chunk of the log at a time. Their places spare all splitting.
 */
final class IndexedSearch implements Pipeline.Jobs<IndexedSearch.Stretch> {
  /** The rows from {@code first} to {@code last}, both candidates. */
  static final class Stretch {
    private final Chunk chunk;
    private int first;
    private int last;
    RoaringBitmap hits = new RoaringBitmap();

    private Stretch(Chunk chunk) {
      this.chunk = chunk;
    }
  }

  private final Log log;
  private final LogIndex.Columns index;
  private final RecordFilter filter;
  private final RoaringBitmap candidates;
  private long next;

  IndexedSearch(Log log, LogIndex.Columns index, RecordFilter filter, RoaringBitmap candidates) {
    this.log = log;
    this.index = index;
    this.filter = filter;
    this.candidates = candidates;
    this.next = candidates.nextValue(0);
  }

  @Override
  public Stretch newSlot() {
    return new Stretch(new Chunk(log, filter));
  }

  @Override
  public boolean hasMore() {
    return next >= 0 && next < index.offsets().size();
  }

  @Override
  public void assign(Stretch stretch) {
    stretch.first = (int) next;
    long offset = index.offsets().get(stretch.first);
    stretch.last =
        (int) candidates.previousValue(index.offsets().countAtMost(offset + Chunk.USUAL_BYTES) - 1);
    stretch.chunk.offset = offset;
    stretch.chunk.length =
        (int) Math.min(index.end(stretch.last) - offset, 2L * Chunk.LONGEST_RECORD);
    next = candidates.nextValue(stretch.last + 1);
  }

  @Override
  public void work(Stretch stretch) throws IOException {
    stretch.chunk.readFor(chunk -> test(chunk, stretch));
  }

  private void test(Chunk chunk, Stretch stretch) {
    chunk.prepare();
    stretch.hits = new RoaringBitmap();
    PeekableIntIterator rows = candidates.getIntIterator();
    rows.advanceIfNeeded(stretch.first);
    int candidate = -1;
    while (rows.hasNext() && rows.peekNext() <= stretch.last) {
      int row = rows.next();
      int start = (int) (index.offsets().get(row) - chunk.offset);
      int end = (int) Math.min(index.end(row) - chunk.offset, chunk.length);
      candidate = candidate < start ? chunk.nextCandidate(start) : candidate;
      if (candidate >= chunk.length) {
        break;
      }
      if (candidate >= end) {
        rows.advanceIfNeeded(index.offsets().countAtMost(chunk.offset + candidate) - 1);
      } else if (chunk.keeps(start, end)) {
        stretch.hits.add(row);
      }
    }
  }

  @Override
  public void release(Stretch stretch) {
    stretch.chunk.close();
  }
}
