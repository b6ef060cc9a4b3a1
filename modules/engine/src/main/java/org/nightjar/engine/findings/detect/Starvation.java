package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.GaugeSeries;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Threads that were ready to run, but waited for a core longer than they ran. */
final class Starvation implements Detector.OfThreads {
  private static final double LEAST_WAIT = 0.2;
  private static final double LEAST_STEADY_WAIT = 0.35;
  private static final double LEAST_OWN_RISE = 0.1;
  private static final int MOST_ALIKE = 12;

  @Override
  public List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene) {
    if (family.isIdle(Counter.WAIT) || family.isShortLived()) {
      return List.of();
    }
    Series wait = family.total(Counter.WAIT);
    List<Observation> seen = new ArrayList<>();
    Rises finder =
        new Rises(
            LEAST_WAIT,
            family.leastSeconds() * Nanos.SECOND / (double) wait.width(),
            MOST_ALIKE,
            Rises.Nature.HARM,
            rise ->
                rise.isBeyondNoise()
                    && rise.level() - rise.usual() >= LEAST_WAIT
                    && rise.level() >= 2.5 * rise.usual());
    for (Shift rise : finder.in(wait, family.settling())) {
      Suspects suspects = Suspects.ofRise(family, Counter.WAIT, rise.range(), rise.reference());
      double waited = suspects.cores(Counter.WAIT, rise.range());
      // The slight waits of a few threads add up to no starvation.
      if (waited <= suspects.cores(Counter.CPU, rise.range())
          || waited < Math.min(1, LEAST_WAIT * suspects.threads().size())) {
        continue;
      }
      if (suspects.isOne() && Saturation.stoppedSleeping(suspects.first(), rise)) {
        // It waits because it spins, which its CPU alone may be too low or uneven to show.
        Observation spin = CpuRise.observation(rise, suspects, /* spins= */ true, scene);
        if (!family.isCompiler() && earlier.stream().noneMatch(other -> isSameSpin(spin, other))) {
          seen.add(spin.seenIn(wait));
        }
      } else {
        Observation starved =
            tell(suspects, rise.range(), Wording.during(rise), scene).seenIn(wait);
        if (seen.stream().noneMatch(starved::matches)) {
          seen.add(besideOwnWork(starved, rise, family));
        }
      }
    }
    TimeRange run = family.run().range();
    List<ThreadSeries> always =
        family.members().stream().filter(thread -> isStarved(thread, run)).toList();
    if (seen.isEmpty() && !always.isEmpty() && wait.size() >= Rises.LEAST_BUCKETS) {
      seen.add(
          tell(new Suspects(family, always), run, "for the whole run", scene)
              .as(Observation.Role.LASTING));
    }
    return seen;
  }

  /** Threads that ask for far more CPU than they did are not simply short of cores. */
  private static Observation besideOwnWork(Observation starved, Shift rise, ThreadFamily family) {
    double now = family.cores(Counter.CPU, rise.range());
    double before = family.cores(Counter.CPU, rise.reference());
    if (now < 3 * before || now - before < LEAST_OWN_RISE) {
      return starved;
    }
    String own =
        (family.isPool() ? ", while their" : ", while its")
            + " own CPU rose to "
            + Wording.cores(now)
            + " from "
            + Wording.coresAfter(now, before);
    return starved.told(starved.clause() + own, starved.brief()).weighing(starved.weight() - 20);
  }

  private static boolean isSameSpin(Observation spin, Observation other) {
    return other.kind() == FindingKind.SPIN && (spin.liesIn(other) || other.liesIn(spin));
  }

  private static boolean isStarved(ThreadSeries thread, TimeRange range) {
    double waited = ThreadFamily.cores(thread, Counter.WAIT, range);
    return waited >= LEAST_STEADY_WAIT
        && waited > 1.2 * ThreadFamily.cores(thread, Counter.CPU, range);
  }

  private static Observation tell(Suspects suspects, TimeRange range, String when, Scene scene) {
    int count = suspects.threads().size();
    String starved = suspects.title() + (suspects.isOne() ? " was" : " were") + " starved of CPU";
    String shares =
        (suspects.isOne() ? ": it" : ": each")
            + " waited for a core "
            + Wording.percent(Math.min(1, suspects.cores(Counter.WAIT, range) / count))
            + " of the time and ran "
            + Wording.percent(suspects.cores(Counter.CPU, range) / count);
    // Those that do the service's work should name the incident, not its housekeepers.
    double work = Math.max(1e-4, suspects.cores(Counter.CPU, suspects.family().run().range()));
    Observation told =
        Observation.of(
                FindingKind.STARVED,
                range,
                suspects.subject(),
                51 + 2 * Math.log10(Math.min(1, work)))
            .shownBy(suspects.evidence(scene, range));
    for (GaugeSeries gauge : scene.threads().gauges()) {
      if (gauge.gauge() == Gauge.MACHINE_CPU && !Double.isNaN(gauge.meanIn(range))) {
        String machine =
            ", with the machine " + Wording.percent(gauge.meanIn(range) / 100) + " busy";
        return told.told(starved + " " + when + shares + machine, starved)
            .shownBy(new Evidence.OfGauge(gauge.pid(), gauge.gauge().title()));
      }
    }
    return told.told(starved + " " + when + shares, starved);
  }
}
