package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Climb;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** A thread or pool whose CPU rises little by little while its load does not. */
final class CpuCreep implements Detector.OfThreads {
  private static final double LEAST_RISE = 0.04;
  private static final double LEAST_RATIO = 1.5;

  /** Less than this is too short to tell a trend from a wave. */
  private static final long SHORTEST = Nanos.MINUTE;

  @Override
  public List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene) {
    if (family.isIdle(Counter.CPU)) {
      return List.of();
    }
    List<TimeRange> told = earlier.stream().map(Observation::range).toList();
    List<Observation> seen = new ArrayList<>();
    for (TimeRange settled : family.settling().settled()) {
      Optional<Observation> ofAll =
          climb(family.cpu().within(settled).without(told))
              .flatMap(
                  climb ->
                      tell(
                          climb,
                          Suspects.ofRise(family, Counter.CPU, climb.late(), climb.early()),
                          scene));
      ofAll.ifPresent(seen::add);
      for (ThreadSeries thread : ofAll.isEmpty() ? family.working() : List.<ThreadSeries>of()) {
        climb(family.cpuOf(thread).within(settled).without(told))
            .filter(climb -> family.outgrows(thread, climb.late(), climb.early()))
            .flatMap(climb -> tell(climb, new Suspects(family, List.of(thread)), scene))
            .ifPresent(seen::add);
      }
    }
    return seen;
  }

  static Optional<Climb> climb(Series cpu) {
    return Climb.ofMean(cpu)
        .filter(climb -> climb.to() - climb.from() >= LEAST_RISE)
        .filter(climb -> climb.to() >= LEAST_RATIO * climb.from())
        .filter(climb -> climb.goesOn() || climb.rising() >= 0.4 || climb.to() >= 0.85)
        .filter(climb -> climb.range().length() >= SHORTEST);
  }

  private static Optional<Observation> tell(Climb climb, Suspects suspects, Scene scene) {
    if (scene.load().explains(climb) || othersFollow(climb, suspects.family(), scene)) {
      return Optional.empty();
    }
    boolean oneOfPool = suspects.isOne() && suspects.family().isPool();
    double from = oneOfPool ? suspects.cores(Counter.CPU, climb.early()) : climb.from();
    double to = oneOfPool ? suspects.cores(Counter.CPU, climb.late()) : climb.to();
    String brief =
        suspects.title()
            + " crept up to "
            + Wording.cores(to)
            + " from "
            + Wording.coresAfter(to, from);
    String clause = brief + " over " + Wording.length(climb.range());
    if (!suspects.isOne() && !scene.load().isKnownIn(climb.range())) {
      scene.doubt(clause + "; with no log or capture, that cannot be told from rising load");
      return Optional.empty();
    }
    return Optional.of(
        Observation.of(
                FindingKind.CREEP,
                climb.range(),
                suspects.subject(),
                34 + 12 * Math.min(1, to - from))
            .told(clause, brief)
            .shownBy(suspects.evidence(scene, climb.late()))
            .as(Observation.Role.LASTING));
  }

  /** Where most of the other working threads rose too, it was the load that rose. */
  private static boolean othersFollow(Climb climb, ThreadFamily family, Scene scene) {
    double needed = Math.sqrt(Math.min(4, climb.to() / climb.from()));
    Set<ThreadSeries> own = Set.copyOf(family.members());
    int working = 0;
    int following = 0;
    for (ThreadSeries other : scene.threads().threads()) {
      double late = ThreadFamily.cores(other, Counter.CPU, climb.late());
      if (late >= 0.01 && !own.contains(other)) {
        working++;
        following += late >= needed * ThreadFamily.cores(other, Counter.CPU, climb.early()) ? 1 : 0;
      }
    }
    return following >= 2 && following >= 0.6 * working;
  }
}
