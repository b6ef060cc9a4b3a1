package org.nightjar.engine.logs;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.TimeRange;

/**
 * One pass over a log. Workers split its chunks into records; then, in file order, the records get
 * what depends on the ones before them: their line numbers and their times.
 */
final class LogPass implements AutoCloseable {
  /** A record's place, with all that is needed to go on from it. */
  record Position(long offset, long line, Timekeeper timekeeper) {
    Position copy() {
      return new Position(offset, line, timekeeper.copy());
    }
  }

  private final Log log;
  private final long end;
  private final Pipeline<Chunk> chunks;
  private Position position;
  private Position chunkStart;
  private Position lastRecord;

  /** {@code work} runs on a worker, and must split the chunk. */
  LogPass(Log log, Position from, long end, RecordFilter filter, ChunkJobs.Work work) {
    this.log = log;
    this.end = end;
    this.position = from.copy();
    this.chunkStart = from;
    this.lastRecord = from;
    this.chunks = new Pipeline<>(new ChunkJobs(log, from.offset, end, filter, work));
  }

  /** Over the whole log, noting in each chunk which records the filter keeps. */
  static LogPass matching(Log log, RecordFilter filter) throws IOException {
    return new LogPass(
        log, log.start(), log.end(), filter, ChunkJobs.Work.briefly(Chunk::splitAndMatch));
  }

  /** The same, for a caller that takes the chunks' records too. */
  static LogPass withText(Log log, RecordFilter filter) throws IOException {
    return new LogPass(
        log,
        log.start(),
        log.end(),
        filter,
        chunk -> {
          chunk.read();
          chunk.splitAndMatch();
        });
  }

  /** Records without a time are in no range but the whole. */
  static boolean isIn(TimeRange range, long time) {
    return time == LogRecord.NO_TIME ? range.isAll() : range.contains(time);
  }

  /** Null at the end. The chunk is reused once the next is asked for. */
  @Nullable Chunk next() throws IOException {
    Chunk chunk = chunks.next();
    if (chunk != null) {
      long line = log.bytes().linesAfterGaps().getOrDefault(chunk.offset, 0L);
      if (line > 0) {
        position = new Position(position.offset, line, position.timekeeper);
      }
      chunkStart = position.copy();
      Timekeeper timekeeper = position.timekeeper;
      if (chunk.offset + chunk.length == end && chunk.count > 0) {
        time(log, chunk, 0, 1, timekeeper);
        int last = chunk.count - 1;
        lastRecord =
            new Position(chunk.offset + chunk.starts[last], line(chunk, last), timekeeper.copy());
        time(log, chunk, last, 0, timekeeper);
      } else {
        time(log, chunk, 0, 0, timekeeper);
      }
      position =
          new Position(chunk.offset + chunk.length, position.line + chunk.lineEnds, timekeeper);
    }
    return chunk;
  }

  /** Puts times in the place of stamps, from one record on and leaving out some at the end. */
  static void time(Log log, Chunk chunk, int from, int leftOut, Timekeeper timekeeper)
      throws IOException {
    long shift = log.timing().shift();
    int index = from;
    while (index < chunk.count - leftOut) {
      long time = timekeeper.time(chunk, index);
      if (time == LogRecord.NO_TIME && index > 0 && chunk.hasStamp(index)) {
        chunk.joinToPrevious(index);
      } else {
        chunk.times[index++] = time == LogRecord.NO_TIME ? time : time + shift;
      }
    }
  }

  /** The number of a record's first line, in the current chunk. */
  long line(Chunk chunk, int index) {
    return chunkStart.line + chunk.lines[index];
  }

  Position chunkStart() {
    return chunkStart;
  }

  /** At the end: where to go on if the log grows, since more may join its last record. */
  Position lastRecord() {
    return lastRecord;
  }

  @Override
  public void close() {
    chunks.close();
  }
}
