package org.nightjar.engine.query;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogQuery;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * The records of a workspace's logs, and then each new one, until the thread is interrupted or the
 * workspace's recordings have ended.
 */
public final class FollowedLogs implements Rows {
  /** How far a log has been given out, and how long it was then. */
  private record Position(int generation, int rows, long bytes) {}

  private static final long POLL_NANOS = 200 * Nanos.MILLISECOND;
  private static final int PAGE_ROWS = 1024;

  private final Workspace workspace;
  private final LogTable table;
  private final TimeRange range;
  private final List<Column> columns;
  private final Map<LogSource, Position> positions = new HashMap<>();
  private Rows news;
  private boolean lastLook;

  /** Of the records that are there already, gives each log's last {@code tail}. */
  public FollowedLogs(
      Workspace workspace, LogTable table, TimeRange range, List<Column> columns, long tail) {
    this.workspace = workspace;
    this.table = table;
    this.range = range;
    this.columns = columns;
    this.news = look(tail);
  }

  @Override
  public @Nullable Page next() {
    Page page = news.next();
    while (page == null && !lastLook) {
      LockSupport.parkNanos(POLL_NANOS);
      if (Thread.currentThread().isInterrupted()) {
        return null;
      }
      news = look(Long.MAX_VALUE);
      page = news.next();
    }
    return page;
  }

  private Rows look(long tail) {
    lastLook = !workspace.recordings().isEmpty() && !workspace.isLive();
    workspace.sources(LogSource.class).forEach(log -> log.follow(true));
    workspace.refresh();
    workspace.indexAll();
    List<LogSource> logs = workspace.sources(LogSource.class);
    return Rows.merged(
        logs.stream().map(log -> newRecords(log, tail)).toList(),
        columns,
        LogField.EPOCH_NS.column);
  }

  private Function<List<Column>, Rows> newRecords(LogSource log, long tail) {
    LogIndex index = log.index();
    long bytes = log.status().bytesRead();
    Position last = positions.get(log);
    int first = last == null || last.generation != index.generation() ? 0 : last.rows;
    // The last record may be about to get its stack trace, so it waits until the log has paused.
    boolean paused = lastLook || (last != null && last.bytes == bytes);
    RoaringBitmap rows =
        table.passing(log, index, RoaringBitmap.bitmapOfRange(first, index.size()), range);
    long skipped = rows.getLongCardinality() - tail;
    if (skipped > 0) {
      first = rows.select((int) skipped - 1) + 1;
    }
    int end = Math.max(first, index.size() - (paused ? 0 : 1));
    positions.put(log, new Position(index.generation(), end, bytes));
    rows.and(RoaringBitmap.bitmapOfRange(first, end));
    return wanted -> pages(index, rows, wanted, table.query());
  }

  private static Rows pages(
      LogIndex index, RoaringBitmap rows, List<Column> wanted, LogQuery query) {
    BatchIterator rest = rows.getBatchIterator();
    int[] batch = new int[PAGE_ROWS];
    return () -> {
      int count = rest.hasNext() ? rest.nextBatch(batch) : 0;
      return count == 0 ? null : index.wholeRecords(Arrays.copyOf(batch, count), wanted, query);
    };
  }
}
