package org.nightjar.engine.findings.detect;

import java.util.List;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.packets.PortSignal;
import org.nightjar.engine.time.TimeRange;

/** Tells of a port at which nothing listened, whether its resets or its silence showed that. */
final class Refusals {
  /** A port that never served may be one that a client only probes. */
  private static final double WEIGHT_OF_UNUSED_PORT = 30;

  private Refusals() {}

  static double count(Traffic capture, int port, TimeRange range) {
    return capture.count(PortSignal.Kind.REFUSAL, port, range);
  }

  /** Of two signs of one time, keeps the later, whose edges are those of the resets. */
  static void tellOnce(List<Observation> seen) {
    List<Observation> refusals =
        seen.stream().filter(sign -> sign.kind() == FindingKind.REFUSED).toList();
    for (int at = 0; at < refusals.size(); at++) {
      Observation sign = refusals.get(at);
      if (refusals.stream()
          .skip(at + 1L)
          .anyMatch(later -> later.subject().equals(sign.subject()) && later.matches(sign))) {
        seen.remove(sign);
      }
    }
  }

  static Observation tell(Traffic capture, int port, TimeRange range, String when) {
    double refused = count(capture, port, range);

    double before =
        capture.replies(port, new TimeRange(capture.counts().watched().start(), range.start()));
    // The first and last seconds hold replies from just before and after.
    boolean down =
        before >= Traffic.LEAST_REPLIES
            && capture.replies(port, Counts.inner(range)) <= refused / 10;
    String brief =
        capture.titleOf(port) + " refused " + Plurals.count(Math.round(refused), "connection");
    return Observation.of(
            FindingKind.REFUSED,
            range,
            capture.nameOf(port),
            down ? Observation.OUTAGE : WEIGHT_OF_UNUSED_PORT + 4 * Math.log10(refused))
        .told(brief + " " + when, brief)
        .shownBy(
            new Evidence.OfPackets(
                "tcp.srcport == " + port + " && tcp.flags.reset == 1 && tcp.seq_raw == 0"))
        .shownBy(capture.evidenceOf(port));
  }
}
