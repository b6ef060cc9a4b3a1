package org.nightjar.engine.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.Measure;
import org.nightjar.engine.numbers.NumberReader;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.time.Nanos;
import org.roaringbitmap.RoaringBitmap;

/** Collects a number from the indexed records that a search keeps, in short turns. */
public final class NumberScan {
  private record Read(int generation, int rows) {}

  private static final int BATCH_ROWS = 1 << 16;
  private static final long TURN_NANOS = 300 * Nanos.MILLISECOND;

  private final Measure measure;
  private final LogSearch search;
  private final String scope;
  private final Map<LogSource, Read> read = new HashMap<>();
  private NumberReader reader;

  /** {@code scope} says in words what the search keeps. */
  public NumberScan(Measure measure, LogSearch search, String scope) {
    this.measure = measure;
    this.search = search;
    this.scope = scope;
    this.reader = new NumberReader(measure);
  }

  /** Reads on for a short while, and tells whether more is waiting. */
  public synchronized boolean advance(List<LogSource> logs) {
    if (read.entrySet().stream()
        .anyMatch(each -> each.getValue().generation != each.getKey().index().generation())) {
      read.clear();
      reader = new NumberReader(measure);
    }
    long start = System.nanoTime();
    for (LogSource log : logs) {
      LogIndex index = log.index();
      for (int first = read.getOrDefault(log, new Read(0, 0)).rows; first < index.size(); ) {
        if (System.nanoTime() - start > TURN_NANOS) {
          return true;
        }
        int end = first + Math.min(BATCH_ROWS, index.size() - first);
        RoaringBitmap rows = search.passing(log, index, RoaringBitmap.bitmapOfRange(first, end));
        index.read(rows, Cancellation.NEVER, (record, row) -> reader.add(record));
        read.put(log, new Read(index.generation(), end));
        first = end;
      }
    }
    return false;
  }

  /** The numbers so far. */
  public synchronized NumberTrack track() {
    return reader.track(scope);
  }

  /** Reads all that is indexed. */
  public NumberTrack finish(List<LogSource> logs) {
    boolean more = true;
    while (more) {
      more = advance(logs);
    }
    return track();
  }
}
