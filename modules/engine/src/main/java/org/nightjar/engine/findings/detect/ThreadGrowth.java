package org.nightjar.engine.findings.detect;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.track.Grid;

/** A pool that gains ever more threads. */
final class ThreadGrowth implements Detector.OfThreads {
  static final int LEAST_THREADS = 8;

  @Override
  public List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene) {
    if (family.members().size() <= LEAST_THREADS || family.isShortLived()) {
      return List.of();
    }
    ThreadSeries newest =
        Collections.max(family.members(), Comparator.comparingLong(each -> each.watched().start()));
    return new Growth(
            family.name(),
            "the number of " + family.name() + " threads",
            Wording::number,
            LEAST_THREADS,
            /* warming= */ 1)
        .in(count(family.members(), family.run()), family.settling(), scene).stream()
            .map(
                seen ->
                    seen.shownBy(
                        new Suspects(family, List.of(newest)).evidence(scene, seen.range())))
            .toList();
  }

  /** How many of the threads live in each bucket. */
  static Series count(List<ThreadSeries> threads, ThreadRun run) {
    Grid grid = run.grid();
    double[] alive = new double[grid.count() + 2];
    for (ThreadSeries thread : threads) {
      alive[grid.bucketOf(thread.watched().start())]++;
      alive[grid.bucketOf(thread.watched().end() - 1) + 1]--;
    }
    Arrays.parallelPrefix(alive, Double::sum);
    return Series.of(grid, bucket -> alive[bucket]).without(run.unwatched());
  }
}
