package org.nightjar.engine.packets;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.source.Source.Status;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.TimedRows;
import org.nightjar.proto.core.MatchRows;
import org.nightjar.proto.core.ReportRequest;

/**
 * The packets of a capture that were indexed at one moment. A packet's row is its number less one.
 *
 * @param origin null until indexing has begun
 */
record PacketIndex(@Nullable Origin origin, Longs times, PacketTracks tracks, Status status)
    implements TimedRows.Index {
  /**
   * The pass that builds an index.
   *
   * @param live whether it began while the files were being written
   */
  record Origin(CaptureSession session, Decoding decoding, boolean live) {}

  static PacketIndex none() {
    return of(null, new TrackCollector(), 0, 0);
  }

  static PacketIndex of(
      @Nullable Origin origin, TrackCollector collected, long bytesRead, long bytesTotal) {
    Longs times = collected.times();
    return new PacketIndex(
        origin,
        times,
        collected.snapshot(),
        new Status(times.size(), collected.extent(), bytesRead, bytesTotal));
  }

  Origin requireOrigin() {
    return Objects.requireNonNull(origin, "An index with rows has an origin.");
  }

  @Override
  public Page read(int[] rows, List<Column> columns) {
    return rows.length == 0
        ? new PageBuilder(columns).build()
        : requireOrigin().session.read(rows, columns);
  }

  @Override
  public PacketTree details(int row) {
    return requireOrigin().session.describe(row);
  }

  /** For each row, the place of the first display filter that it passes, from 1, or else 0. */
  List<Integer> match(List<ZonedFilter> filters, int[] rows) {
    if (rows.length == 0) {
      return List.of();
    }
    MatchRows.Builder match = MatchRows.newBuilder();
    filters.forEach(
        filter ->
            match.addFilters(
                DisplayFilters.inCore(filter.text(), filter.zone()).build().toByteString()));
    Arrays.stream(rows).forEach(match::addRows);
    return requireOrigin()
        .session
        .report(ReportRequest.newBuilder().setMatchRows(match))
        .getNumbersList();
  }

  void close() {
    if (origin != null) {
      origin.session.close();
    }
  }
}
