package org.nightjar.engine.query;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Each log's first matches, with some records before and after each, whether those match or not.
 * All three go by the order in which the table has a log's records.
 */
public record Excerpt(int mostMatches, int before, int after) {
  private static final int PAGE_ROWS = 1024;

  public Rows of(LogTable table, List<LogSource> logs, TimeRange range, List<Column> columns) {
    return Rows.merged(
        logs.stream().map(log -> pages(table, log, range)).toList(),
        columns,
        LogField.EPOCH_NS.column);
  }

  private Function<List<Column>, Rows> pages(LogTable table, LogSource log, TimeRange range) {
    LogIndex index = wholeIndex(log);
    boolean asWritten = table.query().fileOrder();
    RoaringBitmap matches = new RoaringBitmap();
    table
        .passing(log, index, RoaringBitmap.bitmapOfRange(0, index.size()), range)
        .forEach((int row) -> matches.add(asWritten ? row : index.positionOf(row)));
    IntUnaryOperator rowAt = asWritten ? IntUnaryOperator.identity() : index::rowAt;
    BatchIterator positions = around(matches, index.size()).getBatchIterator();
    int[] batch = new int[PAGE_ROWS];
    return columns ->
        () -> {
          int count = positions.hasNext() ? positions.nextBatch(batch) : 0;
          int[] rows = Arrays.stream(batch, 0, count).map(rowAt).toArray();
          return count == 0 ? null : index.wholeRecords(rows, columns, table.query());
        };
  }

  private static LogIndex wholeIndex(LogSource log) {
    boolean more = true;
    while (more) {
      more = log.advance();
    }
    return log.index();
  }

  private RoaringBitmap around(RoaringBitmap matches, int size) {
    RoaringBitmap positions = new RoaringBitmap();
    long end = 0;
    for (int match : matches.limit(mostMatches)) {
      long start = Math.max(end, (long) match - before);
      end = Math.min(size, match + 1L + after);
      positions.add(start, end);
    }
    return positions;
  }
}
