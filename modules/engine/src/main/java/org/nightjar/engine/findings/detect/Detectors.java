package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;

/** Every detector. */
public final class Detectors {
  private static final List<Detector.OfThreads> OF_THREADS =
      List.of(
          new Saturation(),
          new CpuRise(),
          new CpuCreep(),
          new Starvation(),
          new Stall(),
          new ThreadGrowth());

  private static final List<Detector> OTHERS =
      List.of(
          new GaugeGrowth(),
          new ErrorBursts(),
          new GraveErrors(),
          new Silence(),
          new SlowReplies(),
          new Unanswered(),
          new FailedRequests(),
          new TcpStorms(),
          new Restarts(),
          new Gaps());

  private Detectors() {}

  public static List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (ThreadRun run : scene.threadRuns()) {
      run.forEachFamily(
          family -> {
            List<Observation> ofFamily = new ArrayList<>();
            for (Detector.OfThreads detector : OF_THREADS) {
              scene.cancellation().check();
              ofFamily.addAll(detector.examine(family, List.copyOf(ofFamily), scene));
            }
            seen.addAll(ofFamily);
          });
    }
    for (Detector detector : OTHERS) {
      scene.cancellation().check();
      seen.addAll(detector.examine(scene));
    }
    seen.removeIf(scene.lifecycle()::isPartOfShutdown);
    Refusals.tellOnce(seen);
    return seen;
  }
}
