package org.nightjar.engine.logs;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.TimeRange;

/** The records that a query keeps of one log, one after another, in bounded memory. */
interface RecordStream extends AutoCloseable {
  /** A cursor on the next record, or null at the end. */
  @Nullable KeptRecords next() throws IOException;

  @Override
  void close();

  final class InFileOrder implements RecordStream {
    private final LogPass pass;
    private final TimeRange range;
    private @Nullable KeptRecords records;

    InFileOrder(LogPass pass, TimeRange range) {
      this.pass = pass;
      this.range = range;
    }

    @Override
    public @Nullable KeptRecords next() throws IOException {
      if (records != null && records.advance()) {
        return records;
      }
      records = null;
      for (Chunk chunk = pass.next(); chunk != null; chunk = pass.next()) {
        KeptRecords kept = new KeptRecords(chunk, pass.chunkStart().line(), range);
        if (kept.size() > 0) {
          records = kept;
          break;
        }
      }
      return records;
    }

    @Override
    public void close() {
      pass.close();
    }
  }
}
