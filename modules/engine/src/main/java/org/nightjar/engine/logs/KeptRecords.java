package org.nightjar.engine.logs;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.index.RunMerge;
import org.nightjar.engine.time.TimeRange;

/** The places and times of the records that a filter kept in one chunk, with a cursor on them. */
final class KeptRecords implements RunMerge.Run {
  private final long chunkOffset;
  private final long chunkLine;
  private final int[] starts;
  private final int[] ends;
  private final int[] lines;
  private final long[] times;
  private int @Nullable [] order;
  private boolean laterFirst;
  private int place;
  private int current;

  KeptRecords(Chunk chunk, long chunkLine, TimeRange range) {
    int count = count(chunk, range);
    this.chunkOffset = chunk.offset;
    this.chunkLine = chunkLine;
    starts = new int[count];
    ends = new int[count];
    lines = new int[count];
    times = new long[count];
    for (int i = 0, next = 0; next < count; i++) {
      if (chunk.kept[i] && LogPass.isIn(range, chunk.times[i])) {
        starts[next] = chunk.starts[i];
        ends[next] = chunk.starts[i + 1];
        lines[next] = chunk.lines[i];
        times[next++] = chunk.times[i];
      }
    }
  }

  static int count(Chunk chunk, TimeRange range) {
    int count = 0;
    for (int i = 0; i < chunk.count; i++) {
      count += chunk.kept[i] && LogPass.isIn(range, chunk.times[i]) ? 1 : 0;
    }
    return count;
  }

  int size() {
    return times.length;
  }

  long earliest() {
    long earliest = Long.MAX_VALUE;
    for (long time : times) {
      earliest = Math.min(earliest, time);
    }
    return earliest;
  }

  /** Makes the cursor go by time, from the earliest. It must not be empty. */
  KeptRecords sorted(boolean newestFirst) {
    laterFirst = newestFirst;
    order = RunMerge.sortedIndexes(times, newestFirst);
    current = order[0];
    return this;
  }

  @Override
  public boolean advance() {
    if (++place == times.length) {
      return false;
    }
    current = order == null ? place : order[place];
    return true;
  }

  @Override
  public long time() {
    return times[current];
  }

  @Override
  public long tieBreaker() {
    return laterFirst ? -offset() : offset();
  }

  long offset() {
    return chunkOffset + starts[current];
  }

  long end() {
    return chunkOffset + ends[current];
  }

  long line() {
    return chunkLine + lines[current];
  }
}
