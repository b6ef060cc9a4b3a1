package org.nightjar.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.findings.Examiner;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.FilterResults;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.packets.PacketsToSave;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;

/** Each stage is cancelled at each moment that it asks, and must then give the whole answer. */
class CancellingTest extends Fixtures {
  private static final int ROWS = 5000;

  /** Cancels at the first question, then at the second and so on, until the work ends by itself. */
  private static void cancelEverywhere(Consumer<Cancellation> work, Runnable afterEach) {
    for (int allowed = 0; ; allowed++) {
      AtomicInteger left = new AtomicInteger(allowed);
      try {
        work.accept(() -> left.getAndDecrement() <= 0);
        assertThat(allowed).as("times cancelled").isPositive();
        return;
      } catch (CancellationException e) {
        afterEach.run();
      }
    }
  }

  private static View afterCancelling(BrowsableTable table) {
    cancelEverywhere(cancellation -> Inputs.whole(table, cancellation), () -> {});
    return Inputs.whole(table);
  }

  private Workspace indexed() throws IOException {
    Workspace workspace =
        open(file("a.log", Inputs.log(ROWS, "served")), file("a.pcap", Inputs.capture(ROWS, 0)));
    workspace.indexAll();
    return workspace;
  }

  @Test
  void opening() throws IOException {
    List<Path> files =
        List.of(
            file("a.log", Inputs.log(3, "served")),
            file("a.pcap", Inputs.capture(3, 0)),
            Inputs.RECORDING);
    Workspace workspace = open();
    cancelEverywhere(
        cancellation -> workspace.add(files, cancellation),
        () -> assertThat(workspace.sources(LogSource.class)).isEmpty());
    assertThat(workspace.sources(LogSource.class)).hasSize(4);
    assertThat(workspace.sources(PacketSource.class)).hasSize(2);
  }

  @Test
  void searching() throws IOException {
    assertThat(afterCancelling(Inputs.searched(indexed(), "T10:00:.*served")).size()).isEqualTo(60);
  }

  @Test
  void filteringAndSorting() throws IOException {
    try (FilterResults filter = Inputs.filter("frame.number > 1000")) {
      PacketTable table = Inputs.packets(indexed(), filter);
      assertThat(afterCancelling(table).size()).isEqualTo(ROWS - 1000);
      View sorted =
          afterCancelling(table.sortedBy(PacketTable.NUMBER, /* descending= */ true).orElseThrow());
      assertThat(lines(sorted.page(0, 2, List.of(PacketTable.NUMBER))))
          .containsExactly("5000", "4999");
    }
  }

  @Test
  void findings() throws IOException {
    Workspace workspace = open(Inputs.RECORDING);
    workspace.indexAll();
    Examiner examiner = new Examiner(workspace);
    cancelEverywhere(
        cancellation -> examiner.examine(TimeRange.ALL, Set.of(), cancellation), () -> {});
    assertThat(summaries(examiner)).isNotEmpty().isEqualTo(summaries(new Examiner(workspace)));
  }

  private static List<String> summaries(Examiner examiner) {
    return examiner.examine(TimeRange.ALL, Set.of(), Cancellation.NEVER).findings().stream()
        .map(Finding::summary)
        .toList();
  }

  @Test
  void savingPackets() throws IOException {
    List<PacketSource> captures = indexed().sources(PacketSource.class);
    Path out = Files.createDirectory(folder.resolve("out"));
    Path saved = file("out/saved.pcap", "older");
    ZonedFilter filter = new ZonedFilter("frame.number <= 1500", ZoneOffset.UTC);
    cancelEverywhere(
        cancellation ->
            PacketsToSave.passing(captures, filter, TimeRange.ALL, cancellation)
                .save(saved, cancellation),
        () -> {
          assertThat(saved).hasContent("older");
          assertThat(out.toFile().list()).hasSize(1);
        });
    assertThat(new PacketTable(open(saved).sources(PacketSource.class)).count(TimeRange.ALL))
        .isEqualTo(1500);
  }
}
