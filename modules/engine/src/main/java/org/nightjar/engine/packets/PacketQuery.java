package org.nightjar.engine.packets;

import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.unpack.RowsAhead;
import org.nightjar.proto.core.Batch;
import org.nightjar.proto.core.Output;

/**
 * The packets that pass a filter, for one pass without an index. That pass uses up a pipe, and
 * gives rows as they arrive.
 *
 * @param zone of dates in the filter
 * @param limit the most packets to give
 */
public record PacketQuery(
    PacketSource.Parts parts,
    Decoding decoding,
    String filter,
    ZoneId zone,
    TimeRange range,
    long limit,
    Consumer<String> warnings) {

  /** Few enough for a page to stay in the processor's cache. */
  private static final int PAGE_ROWS = 4096;

  private static final int FIRST_FRAMES = 1024;
  private static final int MOST_FRAMES = 128 << 10;

  public long count() {
    long count = 0;
    try (Rows rows = new Pages(List.of())) {
      for (Page page = rows.next(); page != null; page = rows.next()) {
        count += page.rows();
      }
    }
    return count;
  }

  public Rows scan(List<Column> columns) {
    return new RowsAhead(new Pages(columns));
  }

  /** Returns how many packets were saved. */
  public long save(CaptureFormat format, OutputStream out) throws IOException {
    try (OutputStream packed = format.pack(out)) {
      return write(format.inCore(), packed);
    }
  }

  /** Writes each packet's field tree as text, and returns how many packets. */
  public long describe(boolean withBytes, OutputStream out) throws IOException {
    return write(withBytes ? Output.Format.TREE_AND_BYTES : Output.Format.TREE, out);
  }

  private long write(Output.Format format, OutputStream out) throws IOException {
    try (CaptureSession session = open()) {
      session.startOutput(format, limit);
      long written = 0;
      Batch batch;
      do {
        batch = session.scanTo(out, range, MOST_FRAMES, parts.growing());
        written += batch.getRowCount();
        out.flush();
      } while (!batch.getExhausted() && written < limit);
      session.finishOutput(out);
      return written;
    }
  }

  private CaptureSession open() {
    return CaptureSession.lastPass(parts.files(), decoding, filter, zone, warnings);
  }

  private final class Pages implements Rows {
    private final CaptureSession session = open();
    private final List<Column> columns;
    private final List<Column> asked;
    private int frames = FIRST_FRAMES;
    private long left = limit;

    Pages(List<Column> columns) {
      this.columns = columns;
      this.asked = OutOfRangeTimes.asked(columns);
    }

    @Override
    public @Nullable Page next() {
      while (left > 0) {
        Batch batch = session.scan(asked, range, frames, parts.growing());
        int rows = (int) Math.min(batch.getRowCount(), left);
        left = batch.getExhausted() ? 0 : left - rows;
        // The fewer frames pass, the more a call reads.
        long fitting = columns.isEmpty() ? MOST_FRAMES : (long) frames * PAGE_ROWS / (rows + 1);
        frames = (int) Math.max(FIRST_FRAMES, Math.min(fitting, Math.min(4 * frames, MOST_FRAMES)));
        if (rows > 0) {
          return OutOfRangeTimes.merged(CaptureSession.page(batch, asked), columns, rows);
        }
      }
      return null;
    }

    @Override
    public void close() {
      session.close();
    }
  }
}
