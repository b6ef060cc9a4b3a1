package org.nightjar.engine.threads.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.InputException;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** What holds for any load, whichever sampler printed it. */
class ImportPropertiesTest extends Fixtures {
  private static final int SEEDS = 60;

  private List<ThreadSeries> read(byte[] bytes, SimulatedLoad load) throws IOException {
    Path file = file("samples.txt", bytes);
    Files.setLastModifiedTime(file, FileTime.from(Instant.ofEpochSecond(0, load.end())));
    Workspace workspace = open(file);
    workspace.indexAll();
    return workspace.threads().threads();
  }

  @ParameterizedTest
  @EnumSource
  void everyThreadComesBackWithItsTimeInAnyLocale(Printer printer) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      SimulatedLoad load = SimulatedLoad.of(random);
      String text = printer.print(load, random);
      text = printer != Printer.CSV && seed % 5 == 0 ? text.replace(' ', '\u00a0') : text;
      text = random.nextBoolean() ? text : "\ufeff" + text.replace("\n", "\r\n");

      List<ThreadSeries> threads = read(text.getBytes(UTF_8), load);

      assertThat(rows(new ThreadTable(threads), "pid", "tid", "name", "cpu_ns"))
          .as(text)
          .containsExactlyInAnyOrderElementsOf(load.totals());
      assertThat(threads).as(text).allMatch(thread -> thread.watched().end() == load.end());
      assertThat(warnings).as(text).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PIDSTAT", "TOP"})
  void aFileCutAnywhereInItsLastRoundKeepsTheRoundsBefore(Printer printer) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      SimulatedLoad load = SimulatedLoad.of(random);
      byte[] whole = printer.print(load, random).getBytes(UTF_8);
      byte[] cut = Arrays.copyOf(whole, whole.length - random.nextInt(200));

      List<ThreadSeries> threads = read(cut, load);

      for (SimulatedLoad.Task task : load.tasks()) {
        assertThat(threads)
            .as(new String(cut, UTF_8))
            .filteredOn(thread -> thread.id().tid() == task.tid())
            .singleElement()
            .satisfies(
                thread -> {
                  assertThat(thread.id().name()).isEqualTo(task.name());
                  assertThat(thread.cpuIn(TimeRange.ALL) / RoundTotals.TICK)
                      .isIn(
                          (long) task.ticksUntil(load.seconds() - 1),
                          (long) task.ticksUntil(load.seconds()));
                });
      }
    }
  }

  @Test
  void aTitleOfFormFeedsIsNotTriedAsLinesInEveryWay() {
    String title = "\f".repeat(5000) + "x\n";
    TopKind top = new TopKind();
    assertThat(top.recognises(UTF_8.encode(title + "top - 10:00:00 up"))).isTrue();
    assertThat(top.recognises(UTF_8.encode(title + "top - down"))).isFalse();
  }

  @Test
  void aTimeCenturiesAheadIsNoInterval() throws IOException {
    Path file =
        file(
            "samples.txt",
            """
            # Time UID PID %usr %system %CPU CPU Command
            1000000000 0 100 9.00 1.00 10.00 1 shop
            6999999999 0 100 9.00 1.00 10.00 1 shop
            8999999999 0 100 9.00 1.00 10.00 1 shop
            """);
    Workspace workspace = open(file);
    workspace.indexAll();

    assertThat(rows(new ThreadTable(workspace.threads().threads()), "cpu_ns", "peak_pct"))
        .containsExactly("200000000|10.000");
    assertThat(warnings).singleElement().asString().contains("line 4");
  }

  @ParameterizedTest
  @EnumSource
  void damageGivesSoundSeriesOrASentence(Printer printer) throws IOException {
    byte[] damage = "0123456789 \n-:.,|\"\u001bé".getBytes(UTF_8);
    for (int seed = 0; seed < 3 * SEEDS; seed++) {
      Random random = new Random(seed);
      SimulatedLoad load = SimulatedLoad.of(random);
      byte[] bytes = printer.print(load, random).getBytes(UTF_8);
      for (int hits = 1 + random.nextInt(20); hits > 0; hits--) {
        bytes[random.nextInt(bytes.length)] = damage[random.nextInt(damage.length)];
      }
      try {
        for (ThreadSeries thread : read(bytes, load)) {
          assertThat(thread.watched().length()).as("seed %d", seed).isPositive();
          assertThat(thread.cpuIn(TimeRange.ALL)).as("seed %d", seed).isNotNegative();
          assertThat(thread.peakIn(TimeRange.ALL)).as("seed %d", seed).isFinite();
        }
      } catch (InputException refused) {
        assertThat(refused).hasMessageContaining("samples.txt");
      }
    }
  }
}
