package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** A thread or pool that spins, bursts or steps up. */
final class CpuRise implements Detector.OfThreads {
  private static final double LEAST_STEP = 0.04;
  private static final double LEAST_BURST = 0.1;
  private static final int MOST_ALIKE = 12;

  /** Long spins at no schedule are no habit until there are far more of them. */
  private static final int MOST_SPINS = 60;

  private static final long LONG_SPIN = 10 * Nanos.SECOND;

  @Override
  public List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene) {
    if (family.isIdle(Counter.CPU)) {
      return List.of();
    }
    List<Observation> seen = new ArrayList<>(earlier);
    if (family.isPool()) {
      Series hottest = family.hottest();
      for (Shift spin : rises(family, hottest, /* ofOneThread= */ true)) {
        if (Saturation.isPinned(hottest.within(spin.range()))) {
          tell(spin, hottest, suspectsOf(spin, family), scene, seen);
        }
      }
    }
    for (Shift rise : rises(family, family.cpu(), !family.isPool())) {
      tell(rise, family.cpu(), suspectsOf(rise, family), scene, seen);
    }
    for (ThreadSeries thread : family.working()) {
      Series cpu = family.cpuOf(thread);
      for (Shift rise : rises(family, cpu, /* ofOneThread= */ true)) {
        if (isItsOwn(rise, thread, family)) {
          tell(rise, cpu, new Suspects(family, List.of(thread)), scene, seen);
        }
      }
    }
    return seen.subList(earlier.size(), seen.size());
  }

  private static Suspects suspectsOf(Shift rise, ThreadFamily family) {
    return Suspects.ofRise(family, Counter.CPU, rise.range(), rise.reference());
  }

  private static Rises finder(
      ThreadFamily family, Series series, int mostAlike, Predicate<Shift> matters) {
    double leastExcess = family.leastSeconds() * Nanos.SECOND / (double) series.width();
    return new Rises(LEAST_STEP, leastExcess, mostAlike, Rises.Nature.WORK, matters);
  }

  private static List<Shift> rises(ThreadFamily family, Series series, boolean ofOneThread) {
    List<Shift> rare =
        finder(
                family,
                series,
                MOST_ALIKE,
                rise ->
                    rise.isBeyondNoise()
                        && ((ofOneThread && Saturation.isPinned(series.within(rise.range())))
                            ? rise.level() >= 1.3 * rise.usual()
                            : isStepOrBurst(rise, family.run().range())))
            .in(series, family.settling());
    if (!ofOneThread || series.max() < 0.85) {
      return rare;
    }
    List<Shift> spins =
        finder(
                family,
                series,
                MOST_SPINS,
                rise ->
                    rise.range().length() >= LONG_SPIN
                        && rise.level() >= 0.85
                        && rise.usual() < 0.3)
            .in(series, family.settling());
    return spins.size() > Math.max(rare.size(), MOST_ALIKE / 2) ? spins : rare;
  }

  /** A small rise must last. One that is gradual at both ends is the tide of the day. */
  private static boolean isStepOrBurst(Shift rise, TimeRange run) {
    boolean starts = rise.is(Shift.Trait.SUDDEN_START);
    boolean ends = rise.is(Shift.Trait.SUDDEN_END);
    if (rise.is(Shift.Trait.RETURN) || !(starts || (ends && !rise.is(Shift.Trait.TO_END)))) {
      return false;
    }
    double height = rise.level() - rise.usual();
    double ratio = rise.level() / rise.usual();
    boolean lasts = rise.range().length() >= run.length() / (rise.is(Shift.Trait.TO_END) ? 20 : 5);
    return (lasts && starts && height >= LEAST_STEP && ratio >= 1.45)
        || (height >= LEAST_BURST && ratio >= 1.9)
        || (height >= 0.6 && ratio >= 1.3 && starts);
  }

  /** Not a job that goes round the pool, nor work that it took over or shares with others. */
  private static boolean isItsOwn(Shift rise, ThreadSeries thread, ThreadFamily family) {
    double ofPool =
        family.cores(Counter.CPU, rise.range()) - family.cores(Counter.CPU, rise.reference());
    boolean adds = ofPool >= (rise.level() - rise.usual()) / 2;
    return ((adds && family.outgrows(thread, rise.range(), rise.reference()))
            || Saturation.neverSleeps(thread, rise.range()))
        && !finder(family, family.hottest(), MOST_ALIKE, any -> true)
            .isRoutine(family.hottest(), rise.range())
        && !(family.members().size() < 50
            && finder(family, family.cpu(), MOST_ALIKE, any -> true)
                .isRoutine(family.cpu(), rise.range())
            && rise.range().length() < family.settling().patience());
  }

  private static void tell(
      Shift rise, Series series, Suspects suspects, Scene scene, List<Observation> seen) {
    ThreadFamily family = suspects.family();
    TimeRange range = rise.range();
    boolean spins =
        !family.isShortLived()
            && ((suspects.isOne()
                    && (Saturation.neverSleeps(suspects.first(), range)
                        || Saturation.stoppedSleeping(suspects.first(), rise)))
                || (Saturation.isPinned(
                        (suspects.isOne() && family.isPool()
                                ? family.cpuOf(suspects.first())
                                : family.hottest())
                            .within(range))
                    && rise.level() - rise.usual() > 0.25));
    boolean oneSpins = spins && suspects.isOne();
    if (family.isCompiler() && range.length() < 10 * Nanos.MINUTE) {
      return;
    }
    if (!oneSpins && followsLoad(rise, family, scene.load())) {
      return;
    }
    if (!spins
        && (isNoRiseOnTheWhole(rise, suspects)
            || isStartOfWork(rise, suspects)
            || isPartOfCreep(rise, series, family))) {
      return;
    }
    Observation told = observation(rise, suspects, spins, scene).seenIn(series);
    boolean known =
        seen.stream()
            .anyMatch(
                other ->
                    (other.subject().equals(told.subject()) && told.kind() == other.kind())
                        ? told.liesIn(other)
                        : told.matches(other)
                            && (other.subject().equals(family.name())
                                || other.subject().equals(told.subject())
                                || !suspects.isOne()));
    if (!known) {
      seen.add(told);
    }
  }

  /**
   * Pools are there to follow the load. A sharp step of a lone thread needs one in the load too.
   */
  private static boolean followsLoad(Shift rise, ThreadFamily family, Demand load) {
    boolean sharp = rise.is(Shift.Trait.SUDDEN_START) && !rise.isBlurred();
    return load.explains(rise) && (family.isPool() || !sharp || load.explainsOnset(rise));
  }

  /** It was judged with high stretches taken out, which can make the time before it look low. */
  private static boolean isNoRiseOnTheWhole(Shift rise, Suspects suspects) {
    double before = suspects.cores(Counter.CPU, rise.reference());
    return suspects.cores(Counter.CPU, rise.range())
        < Math.max(1.2 * before, before + LEAST_STEP / 2);
  }

  private static boolean isPartOfCreep(Shift rise, Series series, ThreadFamily family) {
    return rise.isBlurred()
        && rise.range().length() >= family.run().range().length() / 10
        && CpuCreep.climb(series.without(family.settling().warmUps())).isPresent();
  }

  /** A new process, or a service that was idle until its load began early in the run. */
  private static boolean isStartOfWork(Shift rise, Suspects suspects) {
    ThreadRun run = suspects.family().run();
    long start = rise.range().start();
    if (run.processOf(suspects.first()).life().start() > start - 2 * run.grid().width()) {
      return true;
    }
    return start < run.range().start() + run.settling().patience()
        && rise.range().length() > run.range().length() / 3
        && rise.usual() < rise.level() / 20
        && suspects.threads().size() > 1;
  }

  static Observation observation(Shift rise, Suspects suspects, boolean spins, Scene scene) {
    TimeRange range = rise.range();
    double level =
        suspects.isOne()
            ? suspects.cores(Counter.CPU, range)
            : suspects.family().cores(Counter.CPU, range);
    double usual =
        suspects.isOne()
            ? suspects.cores(Counter.CPU, rise.reference())
            : suspects.family().cores(Counter.CPU, rise.reference());
    boolean lasts = rise.is(Shift.Trait.TO_END) || range.length() >= 10 * Nanos.MINUTE;
    boolean crept = !spins && !rise.is(Shift.Trait.SUDDEN_START);
    FindingKind kind =
        spins
            ? FindingKind.SPIN
            : crept ? FindingKind.CREEP : lasts ? FindingKind.STEP : FindingKind.BURST;
    boolean inTurns = !suspects.isOne() && level - usual < 1.3;
    String verb =
        switch (kind) {
          case SPIN -> inTurns ? " took turns to spin, using " : " spun at ";
          case STEP -> " stepped up to ";
          case CREEP -> " crept up to ";
          default -> " used ";
        };
    String did =
        suspects.title()
            + verb
            + Wording.cores(level)
            + (spins && level < 0.55 ? ", all that it could get," : "");
    String place = suspects.place(scene, range);
    String before =
        rise.usualRun() > 0
            ? ", though its regular runs take " + Durations.format(rise.usualRun())
            : usual < 0.005
                ? ", after being idle"
                : ", up from " + Wording.coresAfter(level, usual);
    double weight =
        (spins ? 58 : kind == FindingKind.BURST ? 28 : 34) + 8 * Math.min(1, level - usual);
    return Observation.of(kind, range, suspects.subject(), weight)
        .told(
            did
                + " "
                + Wording.during(rise)
                + place
                + (suspects.family().isShortLived() ? "" : before),
            suspects.title()
                + verb
                + Wording.cores(level)
                + place
                + (spins || suspects.family().isShortLived() || rise.usualRun() > 0 ? "" : before))
        .shownBy(suspects.evidence(scene, range))
        .as(crept ? Observation.Role.LASTING : Observation.Role.SUDDEN);
  }
}
