package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.index.RunMerge;
import org.nightjar.engine.time.TimeRange;

/**
 * A log's records by time, however the file has them. A first pass notes each chunk's earliest
 * time. Chunks are then read again in that order and merged, so that only those whose times overlap
 * are held at once: one or two if the log is nearly in order or newest first.
 */
final class SortedRecords implements RecordStream {
  /** The first pass keeps this many records' places, which spares a narrow filter the second. */
  private static final int MOST_REMEMBERED = 100_000;

  private record Stretch(
      long earliest, LogPass.Position start, int length, @Nullable KeptRecords records) {}

  private final Log log;
  private final TimeRange range;
  private final Chunk reread;
  private final RunMerge<KeptRecords> merge;

  SortedRecords(Log log, RecordFilter filter, TimeRange range, Consumer<Chunk> eachChunk)
      throws IOException {
    this.log = log;
    this.range = range;
    List<Stretch> stretches = new ArrayList<>();
    long seen = 0;
    try (LogPass pass = LogPass.matching(log, filter)) {
      for (Chunk chunk = pass.next(); chunk != null; chunk = pass.next()) {
        eachChunk.accept(chunk);
        KeptRecords kept = new KeptRecords(chunk, pass.chunkStart().line(), range);
        seen += kept.size();
        if (kept.size() > 0) {
          stretches.add(
              new Stretch(
                  kept.earliest(),
                  pass.chunkStart(),
                  chunk.length,
                  seen <= MOST_REMEMBERED ? kept : null));
        }
      }
    }
    reread = new Chunk(log, filter);
    merge =
        new RunMerge<>(
            stretches.stream().mapToLong(Stretch::earliest).toArray(),
            index -> open(stretches.get(index)));
  }

  private KeptRecords open(Stretch stretch) {
    KeptRecords records = stretch.records;
    try {
      if (records == null) {
        reread.offset = stretch.start.offset();
        reread.length = stretch.length;
        reread.read();
        reread.splitAndMatch();
        LogPass.time(log, reread, 0, 0, stretch.start.timekeeper());
        records = new KeptRecords(reread, stretch.start.line(), range);
      }
      if (records.size() == 0) {
        throw LogBytes.rewritten();
      }
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
    return records.sorted(log.layout().newestFirst());
  }

  @Override
  public @Nullable KeptRecords next() {
    return merge.next();
  }

  @Override
  public void close() {
    reread.close();
  }
}
