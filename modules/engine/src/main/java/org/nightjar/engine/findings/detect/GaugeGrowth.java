package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.GaugeSeries;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.recording.common.Sizes;

/** A process whose memory, open files or threads grow. */
final class GaugeGrowth implements Detector {
  private static final double LEAST_BYTES = 25e6;
  private static final double LEAST_FILES = 20;

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    Map<Long, List<GaugeSeries>> gauges =
        scene.threads().gauges().stream().collect(Collectors.groupingBy(GaugeSeries::pid));
    for (ThreadRun run : scene.threadRuns()) {
      for (WatchedProcess process : run.processes()) {
        // A short task takes what it needs and gives it all back.
        if (process.life().length() > run.settling().patience()) {
          Settling settling = scene.lifecycle().settling(process.life());
          gauges
              .getOrDefault(process.pid(), List.of())
              .forEach(gauge -> seen.addAll(examine(gauge, process, run, settling, scene)));
          seen.addAll(threadsOfAnyName(process, run, settling, scene));
        }
      }
    }
    return seen;
  }

  private static List<Observation> examine(
      GaugeSeries gauge, WatchedProcess process, ThreadRun run, Settling settling, Scene scene) {
    boolean memory = gauge.gauge() == Gauge.MEMORY;
    if (!memory && gauge.gauge() != Gauge.OPEN_FILES) {
      return List.of();
    }
    String noun = gauge.gauge().title().toLowerCase(Locale.ROOT);
    return new Growth(
            noun + " of " + process.subject(),
            "the " + noun + " of " + process.title(),
            memory ? bytes -> Sizes.format(Math.round(bytes)) : Wording::number,
            memory ? LEAST_BYTES : LEAST_FILES,
            memory ? warming(process) : 1)
        .in(Series.of(run.grid(), gauge.over(run.grid())::rate), settling, scene).stream()
            .map(seen -> seen.shownBy(new Evidence.OfGauge(process.pid(), gauge.gauge().title())))
            .toList();
  }

  /** A JVM touches all of its young generation before it collects any garbage. */
  private static double warming(WatchedProcess process) {
    return process.threads().stream().anyMatch(thread -> thread.id().name().equals("VM Thread"))
        ? 2.75
        : 1.75;
  }

  /** Threads that share no name with enough others for {@link ThreadGrowth} to see them. */
  private static List<Observation> threadsOfAnyName(
      WatchedProcess process, ThreadRun run, Settling settling, Scene scene) {
    if (process.threads().size() <= ThreadGrowth.LEAST_THREADS) {
      return List.of();
    }
    Map<String, String> families =
        Pools.families(process.threads().stream().map(thread -> thread.id().name()).toList());
    List<ThreadSeries> loners =
        process.threads().stream()
            .collect(Collectors.groupingBy(thread -> families.getOrDefault(thread.id().name(), "")))
            .values()
            .stream()
            .filter(pool -> pool.size() <= ThreadGrowth.LEAST_THREADS)
            .flatMap(List::stream)
            .toList();
    return new Growth(
            "threads of " + process.subject(),
            "the number of threads outside the pools of " + process.title(),
            Wording::number,
            3 * ThreadGrowth.LEAST_THREADS,
            /* warming= */ 1)
        .in(ThreadGrowth.count(loners, run), settling, scene).stream()
            .map(seen -> seen.shownBy(new Evidence.OfGauge(process.pid(), Gauge.THREADS.title())))
            .toList();
  }
}
