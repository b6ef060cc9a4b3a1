package org.nightjar.engine.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.engine.Cancellation;

/** How often the judge errs, on a thousand comparisons of fifteen noisy threads each. */
class RunJudgeTest {
  private static final int COMPARISONS = 1000;
  private static final int THREADS = 15;
  private static final int SLICES = 20;

  private final Random random = new Random(1);

  private Estimate thread(double noise, double correlation, double factor, int from) {
    List<Measurement> slices = new ArrayList<>();
    double drift = random.nextGaussian();
    for (int slice = 0; slice < SLICES; slice++) {
      drift =
          correlation * drift + Math.sqrt(1 - correlation * correlation) * random.nextGaussian();
      slices.add(new Measurement(20 * (slice < from ? 1 : factor) * Math.exp(noise * drift), 1));
    }
    return new Estimate(Measurement.mean(slices), () -> slices);
  }

  @ParameterizedTest
  @CsvSource({
    // noise, its correlation, the first thread's factor and from which slice, least and most alarms
    "0.1, 0.0, 1.0,   0,   0,    5",
    "0.4, 0.0, 1.0,   0,   0,   15",
    "0.2, 0.5, 1.0,   0,   0,   50",
    "0.05, 0.8, 1.0,  0,   0,   30",
    "0.1, 0.0, 1.25,  0, 930, 1000",
    "0.1, 0.5, 1.4,   0, 850, 1000",
    "0.4, 0.0, 2.0,   0, 800, 1000",
    "0.1, 0.5, 2.5,  14, 980, 1000"
  })
  void alarmsAreRareWithoutAChangeAndUsualWithOne(
      double noise, double correlation, double factor, int from, int least, int most) {
    int alarms = 0;
    for (int comparison = 0; comparison < COMPARISONS; comparison++) {
      List<Pair> pairs = new ArrayList<>();
      for (int thread = 0; thread < THREADS; thread++) {
        pairs.add(
            new Pair(
                new Subject(Subject.Kind.THREAD, "thread"),
                Metric.CPU,
                thread(noise, correlation, 1, 0),
                thread(noise, correlation, thread == 0 ? factor : 1, from)));
      }
      List<Difference> judged =
          new RunJudge(Settings.USUAL_TOLERANCE, 1).judge(pairs, Cancellation.NEVER);
      alarms += judged.get(0).verdict() == Verdict.REGRESSION ? 1 : 0;
    }
    assertThat(alarms).isBetween(least, most);
  }
}
