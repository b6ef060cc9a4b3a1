package org.nightjar.engine.packets;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.TimedRows;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Extent;
import org.nightjar.engine.track.RowCounter;
import org.nightjar.engine.track.RowTrack;
import org.nightjar.engine.track.Track;
import org.nightjar.proto.core.Batch;

/** One capture, of one or more files. Java keeps each packet's time and length, and no more. */
public final class PacketSource implements Source, TimedRows {
  /** The files that exist now, and whether they are still being written. */
  public record Parts(List<CapturePart> files, boolean growing) {}

  private record Indexed(
      Supplier<CaptureSession> session, Longs times, RowTrack bytes, Status status)
      implements Index {
    @Override
    public Page read(int[] rows, List<Column> columns) {
      return session.get().read(rows, columns);
    }

    @Override
    public Details details(int row) {
      PacketTree tree = session.get().describe(row);
      return new Details.Fields(
          tree.nodes().stream()
              .map(
                  node ->
                      new Details.Field(
                          node.depth(),
                          node.name(),
                          node.text(),
                          node.offset(),
                          node.source() == 0 ? node.length() : 0))
              .toList(),
          tree.sources().get(0).bytes());
    }
  }

  private static final int BATCH_FRAMES = 16_384;
  private static final List<Column> INDEXED = List.of(PacketTable.EPOCH, PacketTable.LENGTH);

  private final String name;
  private final Supplier<Parts> parts;
  private final Surroundings surroundings;
  private final LongList times = new LongList();
  private final LongList lengths = new LongList();
  private final RowCounter bytes = new RowCounter();
  private final Extent extent = new Extent();
  private long latestTime = Long.MIN_VALUE;
  private @Nullable CaptureSession indexing;
  private volatile Indexed indexed;

  public PacketSource(String name, Supplier<Parts> parts, Surroundings surroundings) {
    this.name = name;
    this.parts = parts;
    this.surroundings = surroundings;
    indexed = snapshot(0, 0);
  }

  public Parts parts() {
    return parts.get();
  }

  /** Opened when first needed, since commands make no index. */
  private synchronized CaptureSession indexing() {
    if (indexing == null) {
      indexing =
          CaptureSession.indexing(
              List.of(), Decoding.PLAIN, surroundings.scratchFile(), surroundings::warn);
    }
    return indexing;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String rowNoun() {
    return "packet";
  }

  @Override
  public boolean advance() {
    Parts now = parts.get();
    indexing().add(now.files());
    Batch batch = indexing().scan(INDEXED, TimeRange.ALL, BATCH_FRAMES, now.growing());
    Page page = CaptureSession.page(batch, INDEXED);
    Cells timeCells = page.cells().get(0);
    for (int row = 0; row < page.rows(); row++) {
      long length = page.cells().get(1).number(row);
      // A pcapng simple packet has no time, and stays with the packet before it.
      if (timeCells.endValue(row) > timeCells.firstValue(row)) {
        latestTime = timeCells.number(timeCells.firstValue(row));
      }
      times.add(latestTime);
      lengths.add(length);
      if (latestTime != Long.MIN_VALUE) {
        extent.add(latestTime);
        bytes.add(latestTime, length);
      }
    }
    indexed = snapshot(batch.getBytesRead(), batch.getBytesTotal());
    return !batch.getExhausted();
  }

  private Indexed snapshot(long bytesRead, long bytesTotal) {
    Longs timesNow = times.snapshot();
    return new Indexed(
        this::indexing,
        timesNow,
        bytes.snapshot(timesNow, lengths.snapshot()::get),
        new Status(times.size(), extent.range(), bytesRead, bytesTotal));
  }

  @Override
  public Status status() {
    return indexed.status();
  }

  /** Bytes on the wire. */
  public Track traffic() {
    return indexed.bytes();
  }

  @Override
  public Optional<TimeRange> scanExtent() {
    return Extent.of(scan(TimeRange.ALL, List.of(PacketTable.EPOCH)));
  }

  @Override
  public Rows scan(TimeRange range, List<Column> columns) {
    Parts now = parts.get();
    CaptureSession session =
        CaptureSession.passing(now.files(), Decoding.PLAIN, "", surroundings::warn);
    return new Rows() {
      private boolean exhausted;

      @Override
      public @Nullable Page next() {
        while (!exhausted) {
          Batch batch = session.scan(columns, range, BATCH_FRAMES, now.growing());
          exhausted = batch.getExhausted();
          if (batch.getRowCount() > 0) {
            return CaptureSession.page(batch, columns);
          }
        }
        return null;
      }

      @Override
      public void close() {
        session.close();
      }
    };
  }

  @Override
  public Index index() {
    return indexed;
  }

  @Override
  public synchronized void close() {
    if (indexing != null) {
      indexing.close();
    }
  }
}
