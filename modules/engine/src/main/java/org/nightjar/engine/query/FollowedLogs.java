package org.nightjar.engine.query;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogIndex;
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
  /** The offset up to which a log has been given out, and where it ended then. */
  private record Position(int truncations, long given, long end) {}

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
    positions.keySet().forEach(this::releaseGiven);
    for (LogSource log : workspace.sources(LogSource.class)) {
      log.follow(true);
      log.awaitLineEnds(!lastLook);
    }
    workspace.refresh();
    workspace.indexAll();
    List<LogSource> logs = workspace.sources(LogSource.class);
    return Rows.merged(
        logs.stream().map(log -> newPages(log, tail)).toList(), columns, LogField.EPOCH_NS.column);
  }

  /** All rows but the last have been given, and the last may still be waiting or grow. */
  private void releaseGiven(LogSource log) {
    LogIndex index = log.index();
    log.releaseBefore(index.start(Math.max(0, index.size() - 1)));
  }

  private Function<List<Column>, Rows> newPages(LogSource log, long tail) {
    LogIndex index = log.index();
    RoaringBitmap rows = unlessTruncated(log, () -> newRows(log, index, tail));
    return wanted -> rows == null ? () -> null : pages(log, index, rows, wanted);
  }

  /** A record that has grown since it was given is among them again. */
  private RoaringBitmap newRows(LogSource log, LogIndex index, long tail) {
    Position last = positions.get(log);
    if (last == null || last.truncations != log.truncations()) {
      last = new Position(log.truncations(), 0, -1);
    }
    int first = index.firstRowFrom(last.given);
    // The last record may be about to get its stack trace, so it waits until the log has paused.
    boolean paused = lastLook || last.end == index.end();
    RoaringBitmap rows =
        table.passing(log, index, RoaringBitmap.bitmapOfRange(first, index.size()), range);
    long skipped = rows.getLongCardinality() - tail;
    if (skipped > 0) {
      first = rows.select((int) skipped - 1) + 1;
    }
    int end = Math.max(first, index.size() - (paused ? 0 : 1));
    positions.put(log, new Position(log.truncations(), index.start(end), index.end()));
    rows.and(RoaringBitmap.bitmapOfRange(first, end));
    return rows;
  }

  private Rows pages(LogSource log, LogIndex index, RoaringBitmap rows, List<Column> wanted) {
    BatchIterator rest = rows.getBatchIterator();
    int[] batch = new int[PAGE_ROWS];
    return () -> {
      int count = rest.hasNext() ? rest.nextBatch(batch) : 0;
      return count == 0
          ? null
          : unlessTruncated(
              log, () -> index.wholeRecords(Arrays.copyOf(batch, count), wanted, table.query()));
    };
  }

  /** Null if the file was truncated meanwhile; the next look reads it from its start. */
  private static <T> @Nullable T unlessTruncated(LogSource log, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (InputException e) {
      if (log.startsOverAfter(e.getCause())) {
        return null;
      }
      throw e;
    }
  }
}
