package org.nightjar.engine.packets;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.track.RowCounter;
import org.nightjar.engine.track.RowTrack;

/** Counts each {@link PortSignal} by the second. Ports, unlike addresses, need no text. */
final class PortCollector {
  private static final List<String> TCP_FIELDS =
      List.of("tcp.srcport", "tcp.dstport", "tcp.len", "tcp.seq_raw");

  static final List<Column> COLUMNS =
      Stream.of(
              TCP_FIELDS.stream().map(field -> Column.of(field, field, Column.Type.INTEGER, 5)),
              Arrays.stream(ReplyFailure.values()).map(ReplyFailure::column),
              FailureWords.COLUMNS.stream())
          .flatMap(columns -> columns)
          .toList();

  private static final int MOST_TRACKS = 4096;
  private static final int MOST_FAILED_SECONDS = 100_000;

  private static final int NONE = -1;
  private static final int DNS_PORT = 53;

  private final Map<PortSignal, RowCounter> counters = new HashMap<>();
  private final Map<Integer, Set<ReplyFailure>> failures = new HashMap<>();
  private final Map<Integer, FailedReplies> failedReplies = new HashMap<>();
  private final BitSet servers = new BitSet();
  private int failedSeconds;

  /** {@code cells} are those of {@link #COLUMNS}. */
  void add(List<Cells> cells, int row, long time, boolean isReply) {
    int source = innermost(cells.get(0), row);
    int target = innermost(cells.get(1), row);
    if (source != NONE && isReply) {
      servers.set(source);
    } else if (target != NONE && servers.get(target) && innermost(cells.get(2), row) > 0) {
      count(PortSignal.Kind.REQUEST, target, time);
    }
  }

  /** Of a whole page, in which most of the columns are empty. */
  void addFailures(List<Cells> cells, long[] rowTimes, Cells waits) {
    int column = TCP_FIELDS.size();
    for (ReplyFailure failure : ReplyFailure.values()) {
      Cells codes = cells.get(column++);
      int values = codes.firstValue(rowTimes.length);
      for (int row = 0, value = 0; value < values; row++) {
        for (; value < codes.endValue(row); value++) {
          if (failure.isShownBy(codes, value) && rowTimes[row] != TrackCollector.NO_TIME) {
            int port = failure == ReplyFailure.DNS ? DNS_PORT : innermost(cells.get(0), row);
            if (port != NONE) {
              countFailure(failure, port, rowTimes[row]);
              noteFailure(
                  port,
                  rowTimes[row],
                  waitOf(waits, row),
                  words(failure, cells, row, codes, value));
            }
          }
        }
      }
    }
  }

  /** Where neither port has replied, the lower is taken for the server's. */
  void addTrouble(List<Cells> cells, int row, long time, TcpTrouble trouble) {
    int source = innermost(cells.get(0), row);
    int target = innermost(cells.get(1), row);
    if (source != NONE && target != NONE) {
      boolean fromServer =
          servers.get(source) == servers.get(target) ? source < target : servers.get(source);
      count(PortSignal.Kind.valueOf(trouble.name()), fromServer ? source : target, time);
      // A reset that answers a SYN has no sequence number to go on from (RFC 9293, 3.10.7.1).
      if (trouble == TcpTrouble.RESET && innermost(cells.get(3), row) == 0) {
        count(PortSignal.Kind.REFUSAL, source, time);
      }
    }
  }

  private void countFailure(ReplyFailure failure, int port, long time) {
    count(PortSignal.Kind.FAILURE, port, time);
    failures.computeIfAbsent(port, first -> EnumSet.noneOf(ReplyFailure.class)).add(failure);
  }

  private void noteFailure(int port, long time, long wait, Supplier<String> words) {
    if (failedSeconds < MOST_FAILED_SECONDS
        && failedReplies
            .computeIfAbsent(port, first -> new FailedReplies())
            .add(time, wait, words)) {
      failedSeconds++;
    }
  }

  private static Supplier<String> words(
      ReplyFailure failure, List<Cells> cells, int row, Cells codes, int value) {
    return () ->
        FailureWords.of(
            failure,
            cells.subList(COLUMNS.size() - FailureWords.COLUMNS.size(), COLUMNS.size()),
            row,
            codes,
            value);
  }

  private static long waitOf(Cells waits, int row) {
    return waits.endValue(row) > waits.firstValue(row)
        ? Math.max(0, waits.number(waits.firstValue(row)))
        : 0;
  }

  private static int innermost(Cells cells, int row) {
    int end = cells.endValue(row);
    return end == cells.firstValue(row) ? NONE : (int) cells.number(end - 1);
  }

  private void count(PortSignal.Kind kind, int port, long time) {
    RowCounter counter = counter(kind, port);
    if (counter != null) {
      counter.add(time, 1);
    }
  }

  /** Null beyond the limit on tracks. */
  @Nullable RowCounter counter(PortSignal.Kind kind, int port) {
    PortSignal signal = new PortSignal(kind, port);
    return counters.size() < MOST_TRACKS
        ? counters.computeIfAbsent(signal, first -> new RowCounter())
        : counters.get(signal);
  }

  /** An empty one that knows the same servers. */
  PortCollector successor() {
    PortCollector next = new PortCollector();
    next.servers.or(servers);
    return next;
  }

  Map<Integer, List<ReplyFailure>> failures() {
    Map<Integer, List<ReplyFailure>> copy = new HashMap<>();
    failures.forEach((port, ways) -> copy.put(port, List.copyOf(ways)));
    return copy;
  }

  Map<Integer, FailedReplies> failedReplies() {
    return Map.copyOf(failedReplies);
  }

  Map<PortSignal, RowTrack> snapshot() {
    Map<PortSignal, RowTrack> tracks = new HashMap<>();
    counters.forEach(
        (signal, counter) -> tracks.put(signal, counter.snapshot(Longs.EMPTY, row -> 1)));
    return tracks;
  }
}
