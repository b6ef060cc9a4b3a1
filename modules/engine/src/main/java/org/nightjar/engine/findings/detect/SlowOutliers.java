package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.track.Histograms;

/**
 * A time in which a few replies, again and again, took far longer than the slowest usually do. No
 * percentile shows a server that blocks, since its clients then ask nothing more.
 */
final class SlowOutliers {
  private static final double LEAST_WAIT = 100 * Nanos.MILLISECOND;
  private static final double LEAST_RATIO = 10;
  private static final double LEAST_CONTRAST = 3;
  private static final int LEAST_BUCKETS = 5;

  private SlowOutliers() {}

  static List<Observation> of(
      Traffic.Server server, Histograms replies, Settling settling, Demand load) {
    Series slowest = Series.of(replies.grid(), bucket -> replies.at(bucket).quantile(1));
    double least = Math.max(LEAST_WAIT, LEAST_RATIO * slowest.median());
    Series hit = slowest.map(wait -> wait >= least ? 1 : 0);
    List<Shift> bursts = Counts.bursts(hit, LEAST_BUCKETS, settling, load);
    Series rest = slowest.without(bursts.stream().map(Shift::range).toList());
    List<Observation> seen = new ArrayList<>();
    for (Shift burst : bursts) {
      Series peaks = slowest.within(burst.range()).map(wait -> wait >= least ? wait : Double.NaN);
      // A noisy tail crosses any line now and then.
      if (rest.shareAtLeast(peaks.median() / LEAST_CONTRAST) > 0.1) {
        continue;
      }
      Exchanges slow = Exchanges.slowIn(server, burst.range(), least, 2 * peaks.median());
      String brief =
          Wording.number((double) slow.count())
              + " of "
              + Wording.number((double) server.repliesIn(burst.range()).count())
              + " replies from "
              + server.address()
              + " took over "
              + Wording.latency(least)
              + " and up to "
              + Wording.latency(peaks.max());
      String usual = Wording.latency(server.repliesIn(burst.reference()).quantile(0.99));
      seen.add(
          Observation.of(
                  FindingKind.SLOW,
                  slow.range(),
                  server.address(),
                  SlowReplies.weight(peaks.median()) - 8)
              .told(
                  Wording.within(burst)
                      + ", "
                      + brief
                      + ", against a usual 99th percentile of "
                      + usual,
                  brief)
              .shownBy(slow.evidence())
              .seenIn(hit));
    }
    return seen;
  }
}
