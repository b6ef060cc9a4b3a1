package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Climb;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.track.Histogram;
import org.nightjar.engine.track.Histograms;

/** A server whose replies, or the slowest of them, took far longer than usual. */
final class SlowReplies implements Detector {
  private static final double LEAST_RATIO = 3;
  private static final double CLEAR_RATIO = 5;
  private static final double TAIL = 0.95;
  private static final int LEAST_REPLIES = 5;
  private static final int MOST_ALIKE = 20;

  /** Times are compared by their ratios, but not those far below this. */
  private static final double UNIT = 50 * Nanos.MICROSECOND;

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (Traffic capture : scene.captures()) {
      Settling settling = scene.lifecycle().settling(capture.counts().watched());
      for (Traffic.Server server : capture.servers()) {
        scene.cancellation().check();
        Histograms replies = server.replies().over(capture.counts().grid());
        Series medians = series(replies, 0.5);
        List<Observation> ofServer = rises(server, medians, 0.5, settling);
        creep(server, medians, settling)
            .ifPresent(
                creep -> {
                  ofServer.removeIf(rise -> rise.range().end() >= creep.range().end());
                  ofServer.add(creep);
                });
        Stream.concat(
                rises(server, series(replies, TAIL), TAIL, settling).stream(),
                SlowOutliers.of(server, replies, settling, scene.load()).stream())
            .sorted(Comparator.comparingLong(tail -> -tail.range().length()))
            .forEach(tail -> addUnlessTold(tail, ofServer));
        seen.addAll(ofServer);
      }
    }
    return seen;
  }

  private static void addUnlessTold(Observation tail, List<Observation> told) {
    if (told.stream().noneMatch(other -> tail.liesIn(other) || other.liesIn(tail))) {
      told.add(tail);
    }
  }

  private static Series series(Histograms replies, double share) {
    return Series.of(
        replies.grid(),
        bucket ->
            replies.at(bucket).count() == 0
                ? Double.NaN
                : Math.log1p(Math.max(0, replies.at(bucket).quantile(share)) / UNIT));
  }

  private static List<Observation> rises(
      Traffic.Server server, Series series, double share, Settling settling) {
    double height = Math.log(LEAST_RATIO) * 0.9;
    List<Observation> seen = new ArrayList<>();
    for (Shift rise :
        new Rises(
                height,
                3 * height,
                MOST_ALIKE,
                Rises.Nature.HARM,
                each ->
                    each.level() - each.usual() >= height && matters(each, server, share, settling))
            .in(series, settling)) {
      Histogram replies = server.repliesIn(rise.range());
      double slow = replies.quantile(share);
      double usual = server.repliesIn(rise.reference()).quantile(share);
      // Replies that were held up and then all came at once have a number, but no duration.
      boolean atOnce = share < TAIL && slow >= 2.0 * (double) rise.range().length();
      String which = atOnce ? Plurals.count(replies.count(), "reply") : "replies";
      String brief =
          (share == TAIL ? "the slowest 5% of replies" : which)
              + " from "
              + server.address()
              + (share == TAIL ? " took at least " : " took a median of ")
              + Wording.latency(slow)
              + " instead of "
              + Wording.latency(usual);
      double tail = replies.quantile(TAIL);
      String worse =
          tail >= LEAST_RATIO * slow
              ? ", and the slowest 5% at least " + Wording.latency(tail)
              : "";
      // Halfway between the two by ratio, unless replies took that long anyway.
      double least =
          Math.min(
              slow,
              Math.max(Math.sqrt(slow * usual), server.repliesIn(rise.reference()).quantile(0.99)));
      Exchanges exchanges = Exchanges.slowIn(server, rise.range(), least, 2 * tail);
      seen.add(
          Observation.of(
                  FindingKind.SLOW,
                  rise.range().span(exchanges.range()),
                  server.address(),
                  weight(worse.isEmpty() ? slow : Math.sqrt(slow * tail)) - (share == TAIL ? 8 : 0))
              .told((atOnce ? brief : Wording.during(rise) + ", " + brief) + worse, brief)
              .shownBy(exchanges.evidence())
              .seenIn(series));
    }
    return seen;
  }

  /** The less that a reply is delayed, the longer it must go on. */
  private static boolean matters(
      Shift rise, Traffic.Server server, double share, Settling settling) {
    Histogram replies = server.repliesIn(rise.range());
    double slow = replies.quantile(share);
    double usual = server.repliesIn(rise.reference()).quantile(share);
    double delay = slow - usual;
    double seconds = (double) rise.range().length() / Nanos.SECOND / settling.scale();
    boolean coldStart =
        rise.is(Shift.Trait.FROM_START)
            && delay < 20 * Nanos.MILLISECOND
            && rise.range().length() < 5 * Nanos.MINUTE;
    return rise.isBeyondNoise()
        && !coldStart
        && slow >= (share == TAIL ? CLEAR_RATIO : LEAST_RATIO) * usual
        && replies.count() * (1 - share) * 2 >= LEAST_REPLIES
        && (delay >= Nanos.SECOND
            || (delay >= 20 * Nanos.MILLISECOND && seconds >= 3)
            || (delay >= 2 * Nanos.MILLISECOND
                && seconds >= (slow >= CLEAR_RATIO * usual ? 15 : 60)
                && share < TAIL));
  }

  private static Optional<Observation> creep(
      Traffic.Server server, Series medians, Settling settling) {
    return Climb.ofMean(medians.without(settling.warmUps()).map(Math::expm1))
        .filter(climb -> climb.to() >= LEAST_RATIO * climb.from() && climb.goesOn())
        .filter(climb -> (climb.to() - climb.from()) * UNIT >= 5 * Nanos.MILLISECOND)
        .map(
            climb -> {
              String brief =
                  "replies from "
                      + server.address()
                      + " slowed from a median of "
                      + Wording.latency(climb.from() * UNIT)
                      + " to "
                      + Wording.latency(climb.to() * UNIT);
              return Observation.of(
                      FindingKind.SLOW,
                      climb.range(),
                      server.address(),
                      weight(climb.to() * UNIT) - 5)
                  .told(brief + " over " + Wording.length(climb.range()), brief)
                  .shownBy(Exchanges.evidence(server, Math.sqrt(climb.from() * climb.to()) * UNIT))
                  .as(Observation.Role.LASTING);
            });
  }

  static double weight(double nanos) {
    return 36 + 6 * Math.min(4, Math.log10(nanos / Nanos.MILLISECOND));
  }
}
