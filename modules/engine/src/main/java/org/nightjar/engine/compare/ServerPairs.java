package org.nightjar.engine.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.packets.PacketTracks;
import org.nightjar.engine.packets.PortSignal;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histogram;
import org.nightjar.engine.track.Histograms;

/** Each server's reply times and faults on both sides. */
final class ServerPairs {
  private static final int FEWEST_FOR_MEDIAN = 5;
  private static final int FEWEST_FOR_P99 = 200;
  private static final int FEWEST_OF_BUSY = 100;
  private static final double LEAST_SHARE_OF_BUSY = 0.1;
  private static final Map<PortSignal.Kind, Metric> FAULTS =
      new TreeMap<>(
          Map.of(
              PortSignal.Kind.FAILURE, Metric.FAILURES,
              PortSignal.Kind.RETRANSMISSION, Metric.RETRANSMISSIONS,
              PortSignal.Kind.RESET, Metric.RESETS));

  /** Captures over a span. */
  static final class Side {
    private record Asked(String server, List<TimeRange> ranges) {}

    private final List<PacketTracks> captures;
    private final Span span;
    private final Map<Asked, Histogram> known = new HashMap<>();

    Side(List<PacketTracks> captures, Span span) {
      this.captures = captures;
      this.span = span;
    }

    private Set<String> servers() {
      return captures.stream()
          .flatMap(capture -> capture.replyTimes().keySet().stream())
          .collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<String> busyServers() {
      ToLongFunction<String> count = server -> replies(server, span.parts()).count();
      double all = (double) servers().stream().mapToLong(count).sum();
      return servers().stream()
          .filter(
              server ->
                  (double) count.applyAsLong(server)
                      >= Math.max(FEWEST_OF_BUSY, all * LEAST_SHARE_OF_BUSY))
          .collect(Collectors.toCollection(TreeSet::new));
    }

    private Histogram replies(String server, List<TimeRange> ranges) {
      return known.computeIfAbsent(new Asked(server, ranges), this::read);
    }

    private Histogram read(Asked asked) {
      Histogram all = new Histogram();
      for (TimeRange range : asked.ranges) {
        Histograms one = new Histograms(new Grid(range.start(), range.length(), 1));
        captures.stream()
            .flatMap(capture -> Stream.ofNullable(capture.replyTimes().get(asked.server)))
            .forEach(track -> track.addTo(one));
        all.addAll(one.at(0));
      }
      return all;
    }

    private Estimate rate(String server) {
      return span.mean(
          range ->
              Measurement.perMinute(
                  (double) replies(server, List.of(range)).count(), range.length()));
    }

    private Estimate quantile(String server, double share) {
      return span.estimate(
          ranges -> {
            Histogram replies = replies(server, ranges);
            double value = replies.count() == 0 ? 0 : replies.quantile(share) / Nanos.MILLISECOND;
            return new Measurement(value, (double) replies.count());
          });
    }

    private Estimate faults(PortSignal signal) {
      return span.mean(
          range -> {
            // These are counted by the second.
            long start = Math.floorDiv(range.start(), Nanos.SECOND);
            long seconds = Math.max(1, Math.floorDiv(range.end(), Nanos.SECOND) - start);
            Buckets one = new Buckets(new Grid(start * Nanos.SECOND, seconds * Nanos.SECOND, 1));
            captures.stream()
                .flatMap(capture -> Stream.ofNullable(capture.byPort().get(signal)))
                .forEach(track -> track.addTo(one));
            return Measurement.perMinute(one.sum(0), seconds * Nanos.SECOND);
          });
    }
  }

  private final Side before;
  private final Side after;
  private final Set<String> onlyBefore;
  private final Set<String> onlyAfter;

  /** For each server of the later side, the one that it is taken for on the earlier. */
  private final Map<String, String> matched = new TreeMap<>();

  /** A server may get another address in each run, or another port. */
  ServerPairs(Side before, Side after) {
    this.before = before;
    this.after = after;
    onlyBefore = before.servers();
    onlyAfter = after.servers();
    match(server -> server);
    match(ServerPairs::port);
    match(server -> server.substring(0, server.length() - port(server).length()));
  }

  private static String port(String server) {
    return server.substring(server.lastIndexOf(':') + 1);
  }

  private void match(UnaryOperator<String> key) {
    Map<String, List<String>> earlier = onlyBefore.stream().collect(Collectors.groupingBy(key));
    onlyAfter.stream()
        .collect(Collectors.groupingBy(key))
        .forEach(
            (shared, later) -> {
              List<String> same = earlier.getOrDefault(shared, List.of());
              if (later.size() == 1 && same.size() == 1) {
                matched.put(later.get(0), same.get(0));
              }
            });
    onlyAfter.removeAll(matched.keySet());
    matched.values().forEach(onlyBefore::remove);
  }

  /**
   * The busy servers that gave no reply later, unless a new one may have taken over. From then on
   * they are matched with themselves, so that their faults are compared.
   */
  Set<String> matchSilenced() {
    Set<String> silenced = new TreeSet<>();
    if (Collections.disjoint(after.busyServers(), onlyAfter)) {
      Set<String> busy = before.busyServers();
      busy.stream().filter(onlyBefore::contains).forEach(server -> matched.put(server, server));
      onlyBefore.removeAll(busy);
      matched.forEach(
          (later, earlier) -> {
            if (busy.contains(earlier) && after.rate(later).value() == 0) {
              silenced.add(later);
            }
          });
    }
    return silenced;
  }

  Set<String> onlyBefore() {
    return onlyBefore;
  }

  Set<String> onlyAfter() {
    return onlyAfter;
  }

  Map<String, String> matched() {
    return matched;
  }

  List<Pair> pairs(Cancellation cancellation) {
    List<Pair> pairs = new ArrayList<>();
    Map<String, String> ports = new TreeMap<>();
    matched.forEach(
        (later, earlier) -> {
          cancellation.check();
          addReplies(earlier, later, pairs);
          ports.putIfAbsent(port(later), port(earlier));
        });
    ports.forEach((later, earlier) -> addFaults(earlier, later, pairs));
    return pairs;
  }

  private void addReplies(String earlier, String later, List<Pair> pairs) {
    Subject subject = new Subject(Subject.Kind.SERVER, later);
    Pair rate = new Pair(subject, Metric.REPLIES, before.rate(earlier), after.rate(later));
    pairs.add(rate);
    long fewest = Math.round(Math.min(rate.before().count(), rate.after().count()));
    if (fewest >= FEWEST_FOR_MEDIAN) {
      pairs.add(
          new Pair(
              subject,
              Metric.MEDIAN_REPLY,
              before.quantile(earlier, 0.5),
              after.quantile(later, 0.5)));
    }
    if (fewest >= FEWEST_FOR_P99) {
      pairs.add(
          new Pair(
              subject,
              Metric.P99_REPLY,
              before.quantile(earlier, 0.99),
              after.quantile(later, 0.99)));
    }
  }

  private void addFaults(String earlier, String later, List<Pair> pairs) {
    FAULTS.forEach(
        (kind, metric) ->
            pairs.add(
                new Pair(
                    new Subject(Subject.Kind.PORT, ":" + later),
                    metric,
                    before.faults(new PortSignal(kind, Integer.parseInt(earlier))),
                    after.faults(new PortSignal(kind, Integer.parseInt(later))))));
  }
}
