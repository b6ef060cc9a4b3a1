package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Opening;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.packets.FailedReplies;
import org.nightjar.engine.packets.PortSignal;
import org.nightjar.engine.packets.ReplyFailure;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Track;

/** A server that answers with errors, each a {@link ReplyFailure}. */
final class FailedRequests implements Detector {
  private static final int LEAST_FAILURES = 5;
  private static final double LEAST_STEADY_SHARE = 0.1;

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (Traffic capture : scene.captures()) {
      TimeRange watched = capture.counts().watched();
      Settling settling = scene.lifecycle().settling(watched);
      for (int port : capture.portsWith(PortSignal.Kind.FAILURE)) {
        scene.cancellation().check();
        Track track = capture.track(PortSignal.Kind.FAILURE, port);
        Series counts = capture.counts().of(track);
        List<Shift> bursts =
            capture.counts().bursts(track, counts, LEAST_FAILURES, settling, scene.load());
        for (Shift burst : bursts) {
          String when = Wording.within(burst) + Counts.against(burst, counts);
          seen.add(tell(capture, port, burst.range(), burst.sum(), when).seenIn(counts));
        }
        if (bursts.isEmpty()
            && counts.sum()
                >= Math.max(4 * LEAST_FAILURES, LEAST_STEADY_SHARE * capture.replies(port, watched))
            && Opening.lastsThroughout(counts)) {
          seen.add(
              tell(capture, port, watched, counts.sum(), "throughout")
                  .as(Observation.Role.LASTING));
        }
      }
    }
    return seen;
  }

  private static Observation tell(
      Traffic capture, int port, TimeRange range, double failed, String when) {
    FailedReplies replies = capture.tracks().failedReplies().get(port);
    List<FailedReplies.Second> seconds = replies == null ? List.of() : replies.in(range);
    double all = Math.max(failed, capture.replies(port, exactly(range, seconds)));
    long asked =
        seconds.stream()
            .limit(1)
            .mapToLong(FailedReplies.Second::asked)
            .findFirst()
            .orElse(range.start());
    String answered =
        capture.titleOf(port)
            + " answered "
            + (all - failed < 0.5 ? "all " : Wording.number(failed) + " of ")
            + Plurals.count(Math.round(all), "request")
            + " with an error"
            + example(seconds);
    double weight = 36 + 4 * Math.log10(failed) + 12 * failed / all;
    boolean down = failed >= Traffic.LEAST_REPLIES && failed >= 0.9 * all;
    return Observation.of(
            FindingKind.FAILURES,
            Counts.wholeSeconds(range.span(new TimeRange(asked, range.end()))),
            capture.nameOf(port),
            down ? Math.max(weight, Observation.OUTAGE) : weight)
        .told(answered + " " + when, answered)
        .shownBy(packets(capture, port))
        .shownBy(capture.evidenceOf(port));
  }

  /** Without the good replies that share its first or last second with failed ones. */
  private static TimeRange exactly(TimeRange range, List<FailedReplies.Second> seconds) {
    if (seconds.isEmpty()) {
      return range;
    }
    TimeRange inner = Counts.inner(range);
    return new TimeRange(
        Math.min(inner.start(), seconds.get(0).answered().start()),
        Math.max(inner.end(), seconds.get(seconds.size() - 1).answered().end()));
  }

  /** What the failed replies said in most seconds, whatever their numbers. */
  private static String example(List<FailedReplies.Second> seconds) {
    Map<String, List<String>> alike =
        seconds.stream()
            .map(FailedReplies.Second::words)
            .collect(
                Collectors.groupingBy(
                    words -> words.replaceAll("\\d+", "0"),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return alike.values().stream()
        .max(Comparator.comparingInt(List::size))
        .map(words -> " such as " + Wording.quote(words.get(0)))
        .orElse("");
  }

  /** Nothing if the failed replies are no longer kept. */
  private static List<Evidence> packets(Traffic capture, int port) {
    List<ReplyFailure> ways = capture.tracks().failures().getOrDefault(port, List.of());
    if (ways.isEmpty()) {
      return List.of();
    }
    String any = ways.stream().map(ReplyFailure::filter).collect(Collectors.joining(" || "));
    return List.of(
        new Evidence.OfPackets(
            ways.contains(ReplyFailure.DNS)
                ? any
                : "tcp.srcport == " + port + " && " + (ways.size() == 1 ? any : "(" + any + ")")));
  }
}
