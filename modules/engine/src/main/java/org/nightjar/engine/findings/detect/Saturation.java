package org.nightjar.engine.findings.detect;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Opening;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** A thread or pool that ran flat out from the start, so that there is no rise to find. */
final class Saturation implements Detector.OfThreads {
  private static final double BUSY = 0.45;
  private static final double WHOLE_RUN = 0.9;
  private static final double AWAKE = 0.85;
  private static final double LEAST_ADDED = 0.05;

  /** Whether a series of one thread is at the limit that one core sets, noise allowed for. */
  static boolean isPinned(Series cores) {
    return cores.mean() >= 0.85 || (cores.mean() >= 0.55 && cores.shareAtLeast(0.9) >= 0.3);
  }

  /** On a busy machine, a thread that never sleeps spends part of its time waiting for a core. */
  static boolean neverSleeps(ThreadSeries thread, TimeRange range) {
    double used = ThreadFamily.cores(thread, Counter.CPU, range);
    return used >= 0.2 && used + ThreadFamily.cores(thread, Counter.WAIT, range) >= AWAKE;
  }

  /**
   * However little it gets to run, it does far more work than it used to. A thread that is only
   * kept from its usual work does no more of it.
   */
  static boolean stoppedSleeping(ThreadSeries thread, Shift rise) {
    double used = ThreadFamily.cores(thread, Counter.CPU, rise.range());
    double usual = ThreadFamily.cores(thread, Counter.CPU, rise.reference());
    return used >= Math.max(3 * usual, usual + LEAST_ADDED)
        && used + ThreadFamily.cores(thread, Counter.WAIT, rise.range()) >= AWAKE;
  }

  @Override
  public List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene) {
    TimeRange run = family.run().range();
    if (family.isIdle(Counter.CPU)
        || family.cores(Counter.CPU, run) * run.length() < BUSY * family.settling().patience()) {
      return List.of();
    }
    Series hottest = family.hottest();
    boolean always = family.members().stream().anyMatch(thread -> neverSleeps(thread, run));
    Optional<TimeRange> opening =
        Opening.above(hottest, always ? BUSY / 3 : BUSY)
            .filter(range -> always || isPinned(hottest.within(range)))
            .filter(range -> range.length() > family.settling().patience());
    if (opening.isEmpty() || hottest.size() < Rises.LEAST_BUCKETS) {
      return List.of();
    }
    boolean whole = opening.get().length() >= WHOLE_RUN * run.length();
    TimeRange range = whole ? run : opening.get();
    // Start-up work may well take a few minutes of a short run.
    if (!whole && range.length() < Math.min(5 * Nanos.MINUTE, run.length() / 2)) {
      return List.of();
    }
    List<ThreadSeries> pinned =
        family.members().stream()
            .filter(
                thread ->
                    ThreadFamily.cores(thread, Counter.CPU, range) >= BUSY
                        || neverSleeps(thread, range))
            .sorted(Comparator.comparingLong(thread -> -thread.cpuIn(range)))
            .toList();
    Suspects suspects =
        pinned.isEmpty()
            ? Suspects.of(family, thread -> ThreadFamily.cores(thread, Counter.CPU, range))
            : new Suspects(family, pinned);
    String level =
        pinned.isEmpty()
            ? " took turns to keep a core busy"
            : " ran flat out at " + Wording.cores(suspects.cores(Counter.CPU, range));
    String brief = suspects.title() + level + suspects.place(scene, range);
    return List.of(
        Observation.of(
                whole ? FindingKind.SATURATED : FindingKind.SPIN, range, suspects.subject(), 50)
            .told(
                brief + (whole ? " for the whole run" : " for the first " + Wording.length(range)),
                brief)
            .shownBy(suspects.evidence(scene, range))
            .seenIn(hottest)
            .as(whole ? Observation.Role.LASTING : Observation.Role.SUDDEN));
  }
}
