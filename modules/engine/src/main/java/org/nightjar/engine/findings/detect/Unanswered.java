package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Lulls;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.packets.PortSignal;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Histograms;

/** A server that replied steadily, and then did not. */
final class Unanswered implements Detector {
  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (Traffic capture : scene.captures()) {
      Settling settling = scene.lifecycle().settling(capture.counts().watched());
      for (Traffic.Server server : capture.servers()) {
        scene.cancellation().check();
        Histograms replies = server.replies().over(capture.counts().grid());
        Series counts =
            Series.of(replies.grid(), bucket -> (double) replies.at(bucket).count())
                .without(capture.counts().gaps());
        for (Shift lull : Lulls.in(counts, settling)) {
          if (lull.usual() * lull.buckets() >= Silence.LEAST_MISSED
              && lull.level() < lull.usual() / 50
              && !scene.missed(lull.range(), counts.width())) {
            seen.add(tell(lull, counts, server, capture));
          }
        }
      }
    }
    return seen;
  }

  /** A server that nobody asks has no need to reply, so the packets must show that someone did. */
  private static Observation tell(
      Shift lull, Series counts, Traffic.Server server, Traffic capture) {
    TimeRange range = lull.range();
    TimeRange late = new TimeRange(range.start(), range.end() + 2 * counts.width());
    double longestWait = server.repliesIn(late).quantile(1);
    double attempts =
        Stream.of(PortSignal.Kind.REQUEST, PortSignal.Kind.RESET, PortSignal.Kind.RETRANSMISSION)
            .mapToDouble(kind -> capture.count(kind, server.port(), range))
            .sum();
    boolean waited = longestWait >= range.length() / 2.0;
    boolean asked =
        waited || (attempts >= 3 + 3 * lull.sum() && capture.serversOn(server.port()).size() == 1);
    if (!waited
        && Refusals.count(capture, server.port(), range) >= Math.max(3, attempts / 2)
        && capture.serversOn(server.port()).size() == 1) {
      return Refusals.tell(capture, server.port(), range, Wording.within(lull)).seenIn(counts);
    }
    String brief =
        asked
            ? "server " + server.address() + " stopped replying"
            : "traffic with " + server.address() + " stopped";
    String proof =
        waited
            ? ", and a request waited " + Wording.latency(longestWait)
            : asked ? ", though clients kept trying" : "";
    Exchanges held =
        waited
            ? Exchanges.slowIn(server, late, range.length() / 2.0, (double) range.length())
            : Exchanges.none(server, range);
    return Observation.of(
            FindingKind.UNANSWERED,
            range.span(held.range()),
            server.address(),
            asked ? Observation.OUTAGE : 25)
        .told(brief + " " + Wording.during(lull) + proof, brief)
        .shownBy(held.evidence())
        .seenIn(counts)
        .as(asked ? Observation.Role.SUDDEN : Observation.Role.SUPPORTING);
  }
}
