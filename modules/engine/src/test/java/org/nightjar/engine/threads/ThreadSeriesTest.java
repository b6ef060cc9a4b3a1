package org.nightjar.engine.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;

class ThreadSeriesTest {
  private static final int NIGHT = 12 * 3600;
  private static final int SPIKE = 31_007;

  @Test
  void aSpikeOfOneSecondInANightShowsAtEveryZoomAndInItsPool() {
    Random random = new Random(1);
    SamplesBuilder samples = new SamplesBuilder(1);
    SeriesBuilder spiking = samples.thread(new ThreadId(1, 2, "worker-1"), 0);
    SeriesBuilder steady = samples.thread(new ThreadId(1, 3, "worker-2"), 0);
    long used = 0;
    for (int second = 0; second <= NIGHT; second++) {
      used += second == SPIKE ? Nanos.SECOND : random.nextLong(Nanos.SECOND / 10);
      spiking.set(used);
      steady.set(second * Nanos.MILLISECOND);
      samples.endSample(second * Nanos.SECOND);
    }
    ThreadSet set = new ThreadSet(List.of(samples.snapshot()));

    long time = SPIKE * Nanos.SECOND - Nanos.SECOND / 2;
    for (long length = Nanos.SECOND; length < 2 * Nanos.DAY; length += length / 3) {
      long start = time - random.nextLong(length);
      Grid grid = Grid.covering(new TimeRange(start, start + length), 1000);
      for (ThreadSeries series : List.of(set.threads().get(0), set.pools().get(0))) {
        Buckets buckets = series.over(grid);
        assertThat(buckets.high(grid.bucketOf(time))).isCloseTo(1e9, withinPercentage(1));
        assertThat(IntStream.range(0, grid.count()).mapToDouble(buckets::sum).sum())
            .isCloseTo((double) series.cpuIn(grid.range()), withinPercentage(0.01));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "http-nio-8080-exec-12, http-nio-8080-exec-*",
    "pool-3-thread-1,       pool-3-thread-*",
    "GC Thread#0,           GC Thread#*",
    "kafka-consumer-,       kafka-consumer-*",
    "C2 CompilerThre,       C2 CompilerThre",
    "job-5f3a9c21,          job-*"
  })
  void aPoolIsNamedWithoutItsSerialNumber(String thread, String pool) {
    assertThat(Pools.family(thread)).isEqualTo(pool);
  }
}
