package org.nightjar.engine.packets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.summary.SummedTracks;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.DistributionBuilder;
import org.nightjar.engine.track.DistributionTrack;
import org.nightjar.engine.track.Extent;
import org.nightjar.engine.track.RowCounter;
import org.nightjar.engine.track.RowTrack;
import org.nightjar.proto.recording.Summary;
import org.nightjar.proto.recording.SummedTrack;

/** Turns the pages of an indexing pass into each packet's time, and the capture's tracks. */
final class TrackCollector {
  /** What the pages must hold. */
  static final List<Column> COLUMNS =
      Stream.of(
              Stream.of(
                  PacketTable.EPOCH,
                  PacketTable.LENGTH,
                  Column.of("frame.direction", "Direction", Column.Type.TEXT, 3),
                  PacketTable.REPLY_TIME,
                  Column.of("reply.server", "Server", Column.Type.TEXT, 21)),
              Arrays.stream(TcpTrouble.values()).map(TcpTrouble::column),
              PortCollector.COLUMNS.stream())
          .flatMap(columns -> columns)
          .toList();

  static final int MOST_SERVERS = 1000;

  static final long NO_TIME = Long.MIN_VALUE;
  private static final int UNKNOWN = 0;
  private static final int IN = 1;
  private static final int OUT = 2;

  /** Rare events, which keep their own times so that a fine zoom need not visit every packet. */
  private record Occurrences(LongList times, RowCounter counter) {}

  private final LongList times = new LongList();
  private final LongList lengths = new LongList();
  private final LongList directions = new LongList();
  private final RowCounter bytes = new RowCounter();
  private final RowCounter bytesIn = new RowCounter();
  private final RowCounter bytesOut = new RowCounter();
  private final Map<TcpTrouble, Occurrences> trouble = new EnumMap<>(TcpTrouble.class);
  private final Map<String, DistributionBuilder> servers = new HashMap<>();
  private final DistributionBuilder otherServers = new DistributionBuilder();
  private final PortCollector ports;
  private final Extent extent = new Extent();
  private long latestTime = NO_TIME;

  TrackCollector() {
    this(new PortCollector());
  }

  private TrackCollector(PortCollector ports) {
    this.ports = ports;
  }

  /** An empty one for the packets that follow. */
  TrackCollector successor() {
    return new TrackCollector(ports.successor());
  }

  /** Adds the tracks of packets that are gone. */
  void add(Summary summary, long shift) {
    if (summary.getTracksCount() > 0) {
      extent.add(summary.getFirstEpochNs() + shift);
      extent.add(summary.getLastEpochNs() + shift);
    }
    for (SummedTrack track : summary.getTracksList()) {
      if (track.getKind() == SummedTrack.Kind.REPLY_TIMES) {
        DistributionBuilder replies =
            track.getSubject().isEmpty() ? otherServers : server(track.getSubject());
        SummedTracks.forEach(
            track, (second, wait, count) -> replies.add(second + shift, (double) wait, count));
      }
      counterOf(track)
          .ifPresent(
              counter ->
                  SummedTracks.forEach(
                      track, (second, none, amount) -> counter.addSummed(second + shift, amount)));
    }
  }

  private Optional<RowCounter> counterOf(SummedTrack track) {
    return switch (track.getKind()) {
      case BYTES ->
          Optional.ofNullable(
              Map.of("", bytes, PacketSummarizer.IN, bytesIn, PacketSummarizer.OUT, bytesOut)
                  .get(track.getName()));
      case TCP_TROUBLE ->
          SummedTracks.named(track, TcpTrouble.values()).map(kind -> occurrences(kind).counter);
      case PORT_SIGNAL ->
          SummedTracks.named(track, PortSignal.Kind.values())
              .map(kind -> ports.counter(kind, track.getPort()));
      default -> Optional.empty();
    };
  }

  private Occurrences occurrences(TcpTrouble kind) {
    return trouble.computeIfAbsent(
        kind, first -> new Occurrences(new LongList(), new RowCounter()));
  }

  void add(Page page) {
    List<Cells> cells = page.cells();
    long[] rowTimes = timesOf(cells.get(0), page.rows());
    addTraffic(rowTimes, cells.get(1), cells.get(2));
    addReplies(rowTimes, cells.get(3), cells.get(4));
    List<Cells> portCells =
        cells.subList(COLUMNS.size() - PortCollector.COLUMNS.size(), COLUMNS.size());
    addPorts(rowTimes, cells.get(3), portCells);
    ports.addFailures(portCells, rowTimes, cells.get(3));
    int column = 5;
    for (TcpTrouble kind : TcpTrouble.values()) {
      addTrouble(rowTimes, kind, cells.get(column++), portCells);
    }
  }

  private long[] timesOf(Cells epochs, int rows) {
    long[] rowTimes = new long[rows];
    for (int row = 0; row < rows; row++) {
      // A pcapng simple packet has no time, and stays with the packet before it.
      if (epochs.endValue(row) > epochs.firstValue(row)) {
        latestTime = epochs.number(epochs.firstValue(row));
      }
      rowTimes[row] = latestTime;
    }
    return rowTimes;
  }

  private void addTraffic(long[] rowTimes, Cells lengthCells, Cells directionCells) {
    for (int row = 0; row < rowTimes.length; row++) {
      long time = rowTimes[row];
      long length = lengthCells.number(row);
      int direction = directionOf(directionCells, row);
      times.add(time);
      lengths.add(length);
      directions.add(direction);
      if (time != NO_TIME) {
        extent.add(time);
        bytes.add(time, length);
        if (direction != UNKNOWN) {
          (direction == IN ? bytesIn : bytesOut).add(time, length);
        }
      }
    }
  }

  private static int directionOf(Cells cells, int row) {
    int value = cells.firstValue(row);
    if (value == cells.endValue(row)) {
      return UNKNOWN;
    }
    return cells.textBytes()[cells.textStart(value)] == 'i' ? IN : OUT;
  }

  private void addReplies(long[] rowTimes, Cells waits, Cells names) {
    for (int row = 0, value = 0; row < rowTimes.length; row++) {
      for (; value < waits.endValue(row); value++) {
        if (rowTimes[row] != NO_TIME) {
          int start = names.textStart(value);
          server(new String(names.textBytes(), start, names.textEnd(value) - start, UTF_8))
              .add(rowTimes[row], (double) waits.number(value));
        }
      }
    }
  }

  private DistributionBuilder server(String name) {
    return servers.size() < MOST_SERVERS
        ? servers.computeIfAbsent(name, first -> new DistributionBuilder())
        : servers.getOrDefault(name, otherServers);
  }

  private void addPorts(long[] rowTimes, Cells waits, List<Cells> portCells) {
    for (int row = 0; row < rowTimes.length; row++) {
      if (rowTimes[row] != NO_TIME) {
        ports.add(portCells, row, rowTimes[row], waits.endValue(row) > waits.firstValue(row));
      }
    }
  }

  private void addTrouble(long[] rowTimes, TcpTrouble kind, Cells flags, List<Cells> portCells) {
    for (int row = 0, value = 0; row < rowTimes.length; row++) {
      for (; value < flags.endValue(row); value++) {
        if (flags.number(value) != 0 && rowTimes[row] != NO_TIME) {
          Occurrences seen = occurrences(kind);
          seen.times.add(rowTimes[row]);
          seen.counter.add(rowTimes[row], 1);
          ports.addTrouble(portCells, row, rowTimes[row], kind);
        }
      }
    }
  }

  Longs times() {
    return times.snapshot();
  }

  @Nullable TimeRange extent() {
    return extent.range();
  }

  PacketTracks snapshot() {
    Longs timesNow = times.snapshot();
    Longs length = lengths.snapshot();
    Longs direction = directions.snapshot();
    Map<TcpTrouble, RowTrack> troubleNow = new EnumMap<>(TcpTrouble.class);
    trouble.forEach(
        (kind, seen) ->
            troubleNow.put(kind, seen.counter.snapshot(seen.times.snapshot(), row -> 1)));
    Map<String, DistributionTrack> serversNow = new HashMap<>();
    servers.forEach((name, replies) -> serversNow.put(name, replies.snapshot()));
    return new PacketTracks(
        bytes.snapshot(timesNow, length::get),
        bytesIn.snapshot(timesNow, row -> direction.get(row) == IN ? length.get(row) : 0),
        bytesOut.snapshot(timesNow, row -> direction.get(row) == OUT ? length.get(row) : 0),
        troubleNow,
        serversNow,
        otherServers.snapshot(),
        ports.snapshot(),
        ports.failures(),
        ports.failedReplies());
  }
}
