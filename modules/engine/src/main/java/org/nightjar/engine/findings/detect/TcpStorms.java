package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Opening;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.packets.PortSignal;
import org.nightjar.engine.packets.TcpTrouble;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Track;

/** Storms of retransmissions, resets or zero windows. */
final class TcpStorms implements Detector {
  /**
   * @param least how many make a storm
   * @param steadyShare of all packets, from which they matter even if they never change
   */
  private record Sort(
      TcpTrouble trouble,
      FindingKind kind,
      int least,
      double steadyShare,
      double weight,
      String aside) {}

  private static final int LEAST_DOUBTED = 5;

  // Lost segments are left out: most often it is the capture that lost them.
  private static final List<Sort> SORTS =
      List.of(
          new Sort(TcpTrouble.RETRANSMISSION, FindingKind.RETRANSMISSIONS, 15, 0.03, 36, ""),
          new Sort(TcpTrouble.RESET, FindingKind.RESETS, 10, 0.15, 30, ""),
          new Sort(
              TcpTrouble.ZERO_WINDOW,
              FindingKind.ZERO_WINDOWS,
              4,
              0.01,
              42,
              "a receiver stopped reading: "));

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (Traffic capture : scene.captures()) {
      Settling settling = scene.lifecycle().settling(capture.counts().watched());
      for (Sort sort : SORTS) {
        Track track = capture.tracks().trouble().get(sort.trouble);
        if (track == null) {
          continue;
        }
        Series counts = capture.counts().of(track);
        List<Shift> storms =
            capture.counts().bursts(track, counts, sort.least, settling, scene.load());
        for (Shift storm : storms) {
          String when = Wording.within(storm) + Counts.against(storm, counts);
          seen.add(tell(sort, capture, storm.range(), storm.sum(), when).seenIn(counts));
        }
        double share = counts.sum() / (double) capture.packets();
        if (storms.isEmpty()
            && counts.sum() >= 3 * sort.least
            && share >= sort.steadyShare
            && share <= 1
            && Opening.lastsThroughout(counts)) {
          String when = "throughout, which is " + Wording.percent(share) + " of all packets";
          seen.add(
              tell(sort, capture, capture.counts().grid().range(), counts.sum(), when)
                  .as(Observation.Role.LASTING));
        } else if (storms.isEmpty()
            && counts.sum() >= LEAST_DOUBTED
            && share >= sort.steadyShare / 2) {
          scene.doubt(
              Plurals.count(Math.round(counts.sum()), sort.trouble.noun())
                  + " among "
                  + Plurals.count(capture.packets(), "packet")
                  + " are too few or too scattered to be a finding");
        }
      }
    }
    return seen;
  }

  private static Observation tell(
      Sort sort, Traffic capture, TimeRange range, double count, String when) {
    PortSignal.Kind signal = PortSignal.Kind.valueOf(sort.trouble.name());
    Optional<Integer> port =
        capture.portsWith(signal).stream()
            .filter(each -> capture.count(signal, each, range) >= 0.7 * count)
            .findFirst();
    if (sort.trouble == TcpTrouble.RESET
        && port.isPresent()
        && Refusals.count(capture, port.get(), range) >= 0.7 * count) {
      return Refusals.tell(capture, port.get(), range, when);
    }
    String subject = port.map(capture::nameOf).orElse("TCP");
    String brief =
        port.map(any -> "connections to " + subject).orElse("several servers' connections")
            + " had "
            + Plurals.count(Math.round(count), sort.trouble.noun());
    return Observation.of(sort.kind, range, subject, sort.weight + 4 * Math.log10(count))
        .told(sort.aside + brief + " " + when, brief)
        .shownBy(
            new Evidence.OfPackets(
                sort.trouble.filter() + port.map(each -> " && tcp.port == " + each).orElse("")))
        .shownBy(port.map(capture::evidenceOf).orElse(List.of()));
  }
}
