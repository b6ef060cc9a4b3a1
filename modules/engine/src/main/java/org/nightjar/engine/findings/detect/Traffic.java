package org.nightjar.engine.findings.detect;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.packets.PacketTracks;
import org.nightjar.engine.packets.PortSignal;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.DistributionTrack;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histogram;
import org.nightjar.engine.track.Track;

/** One capture over time. */
record Traffic(PacketTracks tracks, Counts counts, long packets) {
  /** A server, by its address and port. */
  record Server(String address, DistributionTrack replies) {
    int port() {
      String digits = address.substring(address.lastIndexOf(':') + 1);
      return digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : -1;
    }

    Histogram repliesIn(TimeRange range) {
      return replies.over(new Grid(range.start(), range.length(), 1)).at(0);
    }
  }

  static final int MOST_SERVERS = 32;

  /** With fewer replies, a server has no usual reply time. */
  static final int LEAST_REPLIES = 20;

  Traffic(PacketTracks tracks, TimeRange extent, long packets, List<TimeRange> gaps) {
    this(tracks, new Counts(extent, gaps), packets);
  }

  /** The busiest, which are judged. */
  List<Server> servers() {
    return allServers()
        .filter(server -> server.replies.size() >= LEAST_REPLIES)
        .sorted(
            Comparator.comparingLong((Server server) -> -server.replies.size())
                .thenComparing(Server::address))
        .limit(MOST_SERVERS)
        .toList();
  }

  private Stream<Server> allServers() {
    return tracks.replyTimes().entrySet().stream()
        .map(entry -> new Server(entry.getKey(), entry.getValue()));
  }

  List<Server> serversOn(int port) {
    return allServers().filter(server -> server.port() == port).toList();
  }

  /** The address of the one server on a port, or else "port N". */
  String nameOf(int port) {
    List<Server> servers = serversOn(port);
    return servers.size() == 1 ? servers.get(0).address : "port " + port;
  }

  /** Such as "server 10.0.0.1:80" or "servers on port 80". */
  String titleOf(int port) {
    return switch (serversOn(port).size()) {
          case 0 -> "";
          case 1 -> "server ";
          default -> "servers on ";
        }
        + nameOf(port);
  }

  double replies(int port, TimeRange range) {
    return range.isEmpty()
        ? 0
        : serversOn(port).stream()
            .mapToDouble(server -> (double) server.repliesIn(range).count())
            .sum();
  }

  List<Evidence> evidenceOf(int port) {
    List<Server> servers = serversOn(port);
    return servers.size() == 1 ? List.of(new Evidence.OfServer(servers.get(0).address)) : List.of();
  }

  /** The ports that have a kind of packet, in order. */
  List<Integer> portsWith(PortSignal.Kind kind) {
    return tracks.byPort().keySet().stream()
        .filter(signal -> signal.kind() == kind)
        .map(PortSignal::port)
        .sorted()
        .toList();
  }

  Track track(PortSignal.Kind kind, int port) {
    Track track = tracks.byPort().get(new PortSignal(kind, port));
    return track == null ? buckets -> {} : track;
  }

  /** The range must be of whole seconds. */
  double count(PortSignal.Kind kind, int port, TimeRange range) {
    return track(kind, port).over(new Grid(range.start(), range.length(), 1)).sum(0);
  }
}
