package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.RowSorter;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.track.Extent;
import org.nightjar.engine.track.RowCounter;
import org.nightjar.engine.track.RowTrack;
import org.nightjar.engine.track.Track;

/** Builds a log's index and its tracks, and extends them as the log grows. For one thread. */
final class LogIndexer implements AutoCloseable {
  /** What has been indexed, for any thread to read. */
  record Snapshot(
      LogIndex index, Map<Level, Track> records, Source.Status status, boolean hasFractions) {}

  private static final long TURN_NANOS = 30 * Nanos.MILLISECOND;

  private final Log log;
  private final int generation;
  private final LineTally tally;
  private final LongList offsets = new LongList();
  private final LongList lines = new LongList();
  private final LongList times = new LongList();
  private final LongList levels = new LongList();
  private final RowCounter[] counters = new RowCounter[Level.values().length];
  private final Extent extent = new Extent();
  private final RowSorter sorter;
  private LogPass.Position resumeAt;
  private @Nullable LogPass pass;
  private long scannedTo;
  private long end;
  private boolean hasFractions;

  LogIndexer(Log log, int generation, LineTally tally) {
    this.log = log;
    this.generation = generation;
    this.tally = tally;
    this.sorter = new RowSorter(log.layout().newestFirst());
    this.resumeAt = log.start();
    this.scannedTo = resumeAt.offset();
    Arrays.setAll(counters, level -> new RowCounter());
  }

  /**
   * Indexes for a short while, and tells whether more is waiting. With {@code wholeLines}, a last
   * line waits for its line end.
   */
  boolean advance(boolean wholeLines) throws IOException {
    long start = System.nanoTime();
    if (pass == null) {
      end = wholeLines ? log.endOfWholeLines() : log.end();
      if (end <= scannedTo) {
        return false;
      }
      takeBackLastRecord();
      pass =
          new LogPass(
              log, resumeAt, end, RecordFilter.ALL, ChunkJobs.Work.briefly(Chunk::splitWithLevels));
    }
    for (Chunk chunk = pass.next(); chunk != null; chunk = pass.next()) {
      add(chunk, pass);
      if (scannedTo < end && System.nanoTime() - start > TURN_NANOS) {
        tally.publish();
        return true;
      }
    }
    resumeAt = pass.lastRecord();
    close();
    tally.finish();
    sorter.extend(times.snapshot());
    return false;
  }

  /** It is read again, since it may have been half written, or may have more lines now. */
  private void takeBackLastRecord() throws IOException {
    int kept = offsets.snapshot().countAtMost(resumeAt.offset() - 1);
    for (int row = kept; row < times.size(); row++) {
      count(times.snapshot().get(row), (int) levels.snapshot().get(row), -1);
    }
    for (LongList column : List.of(offsets, lines, times, levels)) {
      column.truncate(kept);
    }
    sorter.forgetFrom(kept);
    try (LogPass again =
        new LogPass(
            log, resumeAt, scannedTo, RecordFilter.ALL, ChunkJobs.Work.briefly(Chunk::split))) {
      for (Chunk chunk = again.next(); chunk != null; chunk = again.next()) {
        tally.remove(chunk);
      }
    }
  }

  private void add(Chunk chunk, LogPass from) {
    for (int i = 0; i < chunk.count; i++) {
      long time = chunk.times[i];
      offsets.add(chunk.offset + chunk.starts[i]);
      lines.add(from.line(chunk, i));
      times.add(time);
      levels.add(chunk.levels[i]);
      count(time, chunk.levels[i], 1);
      if (time != LogRecord.NO_TIME) {
        extent.add(time);
        hasFractions = hasFractions || (time - log.timing().shift()) % Nanos.SECOND != 0;
      }
    }
    tally.add(chunk);
    scannedTo = chunk.offset + chunk.length;
  }

  private void count(long time, int level, int amount) {
    if (time != LogRecord.NO_TIME) {
      counters[level].add(time, amount);
    }
  }

  Snapshot snapshot() {
    LogIndex.Columns columns =
        new LogIndex.Columns(
            offsets.snapshot(), lines.snapshot(), times.snapshot(), levels.snapshot(), scannedTo);
    Map<Level, Track> records = new EnumMap<>(Level.class);
    for (int i = 0; i < counters.length; i++) {
      int level = i;
      RowTrack track =
          counters[level].snapshot(
              columns.times(), row -> columns.levels().get(row) == level ? 1 : 0);
      if (!track.isEmpty()) {
        records.put(Level.of(level), track);
      }
    }
    return new Snapshot(
        new LogIndex(log, columns, sorter.order(), generation),
        Collections.unmodifiableMap(records),
        new Source.Status(times.size(), extent.range(), Math.min(scannedTo, end), end),
        hasFractions);
  }

  @Override
  public void close() {
    if (pass != null) {
      pass.close();
      pass = null;
    }
  }
}
