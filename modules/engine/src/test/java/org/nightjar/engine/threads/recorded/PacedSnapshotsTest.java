package org.nightjar.engine.threads.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.threads.SamplesBuilder;
import org.nightjar.engine.threads.SeriesBuilder;
import org.nightjar.engine.threads.ThreadId;

class PacedSnapshotsTest {
  @Test
  void growingSamplesAreShownLessOftenAsTheyGetLargeAndInFullAtTheEnd() {
    SamplesBuilder samples = new SamplesBuilder(1);
    SeriesBuilder thread = samples.thread(new ThreadId(1, 2, "worker"), 0);
    PacedSnapshots snapshots = new PacedSnapshots(samples, 100);
    List<Long> ends = new ArrayList<>();
    for (int second = 0; second <= 1000; second++) {
      thread.set(second);
      samples.endSample(second);
      snapshots.look(true).threads().forEach(each -> ends.add(each.watched().end()));
    }

    assertThat(ends.subList(0, 90)).doesNotHaveDuplicates();
    assertThat(ends.subList(900, 1000).stream().distinct()).hasSizeBetween(9, 12);
    assertThat(snapshots.look(false).threads().get(0).watched().end()).isEqualTo(1000);
  }
}
