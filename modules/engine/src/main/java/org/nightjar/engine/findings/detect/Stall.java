package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Lulls;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** A thread or pool that worked steadily, and then did next to nothing or ended. */
final class Stall implements Detector.OfThreads {
  /** Below this share of a core, working and waiting cannot be told apart. */
  private static final double LEAST_WORK = 0.004;

  @Override
  public List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene) {
    if (family.isIdle(Counter.CPU) || family.isShortLived() || family.isCompiler()) {
      return List.of();
    }
    // The end of a spin is no stall, and a starved thread has been told of.
    List<TimeRange> told =
        earlier.stream()
            .filter(seen -> seen.kind() != FindingKind.STEP && seen.kind() != FindingKind.CREEP)
            .map(Observation::range)
            .toList();
    List<Observation> seen = new ArrayList<>();
    for (Shift lull : lulls(family.cpu().without(told), family)) {
      Suspects suspects =
          Suspects.of(family, thread -> ThreadFamily.cores(thread, Counter.CPU, lull.reference()));
      tell(lull, suspects, scene).map(stall -> stall.seenIn(family.cpu())).ifPresent(seen::add);
    }
    List<TimeRange> ofAll =
        Stream.concat(told.stream(), seen.stream().map(Observation::range)).toList();
    List<Observation> ofMembers = new ArrayList<>();
    for (ThreadSeries thread : family.working()) {
      Series cpu = family.cpuOf(thread).without(ofAll);
      for (Shift lull : lulls(cpu, family)) {
        // A pool lets some of its threads rest when there is less to do.
        boolean steady = cpu.within(lull.reference()).shareAtLeast(lull.usual() / 10) >= 0.7;
        if (steady && !scene.load().fell(lull.range(), lull.reference())) {
          tell(lull, new Suspects(family, List.of(thread)), scene)
              .map(stall -> stall.seenIn(cpu))
              .ifPresent(ofMembers::add);
        }
      }
    }
    if (!takeTurns(ofMembers)) {
      seen.addAll(ofMembers);
    }
    return seen;
  }

  /** Members that rest one after another are only sharing the work. */
  private static boolean takeTurns(List<Observation> stalls) {
    return stalls.stream().map(stall -> stall.range().end() / Nanos.MINUTE).distinct().count() > 3;
  }

  private static List<Shift> lulls(Series cpu, ThreadFamily family) {
    return Lulls.in(cpu, family.settling()).stream()
        .filter(lull -> lull.usual() >= LEAST_WORK)
        .filter(
            lull ->
                lull.usual() * lull.range().length() >= family.leastSeconds() / 10 * Nanos.SECOND)
        .filter(lull -> !isEndOfStartUp(lull, family))
        .toList();
  }

  private static boolean isEndOfStartUp(Shift lull, ThreadFamily family) {
    return lull.is(Shift.Trait.TO_END)
        && lull.usual() >= 0.4
        && lull.range().start() < family.run().range().start() + 5 * Nanos.MINUTE;
  }

  private static Optional<Observation> tell(Shift lull, Suspects suspects, Scene scene) {
    TimeRange range = lull.range();
    ThreadRun run = suspects.family().run();
    long soon = range.start() + 3 * run.grid().width();
    if (run.processOf(suspects.first()).life().end() <= soon) {
      return Optional.empty();
    }
    boolean ended = suspects.threads().stream().allMatch(thread -> thread.watched().end() <= soon);
    // A thread that was made for a task ends with it.
    if (ended
        && suspects.first().watched().start() > run.range().start() + run.settling().patience()) {
      return Optional.empty();
    }
    String usual = Wording.cores(lull.usual());
    String brief =
        suspects.title() + (ended ? " ended" : " stalled" + suspects.place(scene, range));
    String clause =
        ended
            ? brief
                + " after working steadily at "
                + usual
                + ", and nothing took over "
                + Wording.during(lull)
            : brief + " " + Wording.during(lull) + ", using next to no CPU after a steady " + usual;
    return Optional.of(
        Observation.of(FindingKind.STALL, range, suspects.subject(), lull.usual() >= 0.02 ? 44 : 34)
            .told(clause, brief)
            .shownBy(suspects.evidence(scene, range)));
  }
}
