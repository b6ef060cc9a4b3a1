package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Extent;

/** Answers one question by a pass over a log, without an index. */
record LogScan(Log log, LineTally tally) {
  long count(RecordFilter filter, TimeRange range) {
    if (range.isAll()) {
      return countWithoutTimes(filter);
    }
    long[] count = {0};
    eachChunk(
        () -> LogPass.matching(log, filter),
        (pass, chunk) -> count[0] += KeptRecords.count(chunk, range));
    return count[0];
  }

  private long countWithoutTimes(RecordFilter filter) {
    long count = 0;
    ChunkJobs.Work counting = ChunkJobs.Work.briefly(Chunk::countKept);
    try (Pipeline<Chunk> chunks =
        new Pipeline<>(
            new ChunkJobs(log, log.layout().firstRecord(), log.end(), filter, counting))) {
      for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
        count += chunk.count;
      }
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
    return count;
  }

  Optional<TimeRange> extent() {
    Extent extent = new Extent();
    eachChunk(
        () -> LogPass.matching(log, RecordFilter.ALL),
        (pass, chunk) -> {
          for (int i = 0; i < chunk.count; i++) {
            if (chunk.times[i] != LogRecord.NO_TIME) {
              extent.add(chunk.times[i]);
            }
          }
        });
    return Optional.ofNullable(extent.range());
  }

  private void eachChunk(IOSupplier<LogPass> opener, BiConsumer<LogPass, Chunk> reader) {
    try (LogPass pass = opener.get()) {
      for (Chunk chunk = pass.next(); chunk != null; chunk = pass.next()) {
        tally.add(chunk);
        reader.accept(pass, chunk);
      }
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
    tally.finish();
  }

  void forEach(
      RecordFilter filter, TimeRange range, Cancellation cancellation, Consumer<LogRecord> reader) {
    eachChunk(
        () -> LogPass.withText(log, filter),
        (pass, chunk) -> {
          cancellation.check();
          giveKept(pass, chunk, range, reader);
        });
  }

  private static void giveKept(
      LogPass pass, Chunk chunk, TimeRange range, Consumer<LogRecord> reader) {
    for (int i = 0; i < chunk.count; i++) {
      if (chunk.kept[i] && LogPass.isIn(range, chunk.times[i])) {
        LogRecord record = chunk.record(i);
        record.locate(chunk.times[i], pass.line(chunk, i));
        reader.accept(record);
      }
    }
  }
}
