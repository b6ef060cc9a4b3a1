package org.nightjar.engine.packets;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.source.Source.Status;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.TimedRows;
import org.nightjar.proto.core.MatchRows;
import org.nightjar.proto.core.ReportRequest;
import org.roaringbitmap.RoaringBitmap;

/**
 * The packets of a capture that were indexed at one moment. A packet's row is its number less one.
 *
 * @param origin null until indexing has begun
 */
record PacketIndex(
    @Nullable Origin origin, Longs times, PacketTracks tracks, Status status, RoaringBitmap gone)
    implements TimedRows.Index {
  /**
   * The pass that builds an index.
   *
   * @param live whether it began while the files were being written
   * @param files none if it did, since a recorder then removes them
   */
  record Origin(CaptureSession session, Decoding decoding, boolean live, IndexedFiles files) {
    /** The session, for reading indexed rows. */
    CaptureSession rows() {
      files.checkThoseLeft();
      return session;
    }
  }

  /** How many rows to read at once, so that the call stays short. */
  static final int BATCH_ROWS = 4096;

  /** About how many frames a pass reads in the time that one is decoded from the index. */
  private static final int INDEX_COST = 6;

  static PacketIndex none() {
    return of(null, new TrackCollector(), GivenUpPackets.none(), 0, 0);
  }

  static PacketIndex of(
      @Nullable Origin origin,
      TrackCollector collected,
      GivenUpPackets givenUp,
      long bytesRead,
      long bytesTotal) {
    Longs times = collected.times();
    return new PacketIndex(
        origin,
        times,
        collected.snapshot(),
        new Status(times.size(), collected.extent(), bytesRead, bytesTotal),
        givenUp.goneRows());
  }

  Origin requireOrigin() {
    return Objects.requireNonNull(origin, "An index with rows has an origin.");
  }

  /** Whether a pass that has read so many rows gets through these sooner than the index does. */
  boolean favoursAPass(RoaringBitmap rows, long rowsRead) {
    // Files that were merged as they grew may be merged in another order by a later pass.
    return !requireOrigin().live
        && rows.getLongCardinality() * INDEX_COST >= rows.last() - rowsRead;
  }

  @Override
  public Page read(int[] rows, List<Column> columns) {
    if (rows.length == 0) {
      return new PageBuilder(columns).build();
    }
    return unlessGone(
        () -> requireOrigin().rows().read(rows, columns), () -> readOneByOne(rows, columns));
  }

  private Page readOneByOne(int[] rows, List<Column> columns) {
    PageBuilder page = new PageBuilder(columns);
    for (int row : rows) {
      page.copyRow(
          unlessGone(
              () -> requireOrigin().session.read(new int[] {row}, columns),
              () -> GivenUpRows.page(columns, row, times.get(row))),
          0);
    }
    return page.build();
  }

  /** A running recording may delete a segment at any moment. */
  private <T> T unlessGone(Supplier<T> reading, Supplier<T> instead) {
    try {
      return reading.get();
    } catch (InputException e) {
      if (!requireOrigin().live || !CaptureFiles.isAboutMissingFile(FailureText.of(e))) {
        throw e;
      }
      return instead.get();
    }
  }

  @Override
  public PacketTree details(int row) {
    return unlessGone(() -> requireOrigin().rows().describe(row), GivenUpRows::tree);
  }

  /** For each row, the place of the first display filter that it passes, from 1, or else 0. */
  List<Integer> match(List<ZonedFilter> filters, int[] rows) {
    if (rows.length == 0) {
      return List.of();
    }
    return unlessGone(
        () -> matchPresent(filters, rows),
        () ->
            rows.length == 1
                ? List.of(0)
                : Arrays.stream(rows)
                    .mapToObj(row -> match(filters, new int[] {row}).get(0))
                    .toList());
  }

  private List<Integer> matchPresent(List<ZonedFilter> filters, int[] rows) {
    MatchRows.Builder match = MatchRows.newBuilder();
    filters.forEach(
        filter ->
            match.addFilters(
                DisplayFilters.inCore(filter.text(), filter.zone()).build().toByteString()));
    Arrays.stream(rows).forEach(match::addRows);
    return requireOrigin()
        .rows()
        .report(ReportRequest.newBuilder().setMatchRows(match))
        .getNumbersList();
  }

  void close() {
    if (origin != null) {
      origin.session.close();
    }
  }
}
