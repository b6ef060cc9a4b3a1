package org.nightjar.engine.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

class FollowingTest extends Fixtures {
  private Workspace follow(Path log) {
    Workspace workspace = open(log);
    workspace.sources(LogSource.class).get(0).follow(true);
    return workspace;
  }

  private static List<String> shown(Workspace workspace) {
    workspace.refresh();
    workspace.indexAll();
    View view = logs(workspace).view(TimeRange.ALL, Cancellation.NEVER);
    return lines(
        view.page(
            0, view.size(), columns(logs(workspace), "line", "epoch_ns", "level", "message")));
  }

  @Test
  void aLogThatGrowsByAnyPiecesEndsUpAsIfReadWhole() throws IOException {
    Random random = new Random(9);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 2500; i++) {
      text.append(
              Instant.parse("2025-03-01T10:00:00Z")
                  .plusMillis(i * 10L + (i > 1200 ? random.nextInt(40) : 0)))
          .append(random.nextBoolean() ? " ERROR " : " INFO ")
          .append(i)
          .append(i % 9 == 0 ? "\n\tmore\n" : "\n");
    }
    Path log = file("a.log", text.substring(0, 200));
    Workspace workspace = follow(log);
    for (int at = 200; at < text.length(); ) {
      workspace.refresh();
      workspace.indexAll();
      int end = Math.min(text.length(), at + random.nextInt(150));
      Files.writeString(log, text.substring(at, end), StandardOpenOption.APPEND);
      at = end;
    }
    assertThat(shown(workspace))
        .hasSize(2500)
        .isEqualTo(rows(logs(open(log)), "line", "epoch_ns", "level", "message"));
    assertThat(workspace.sources(LogSource.class).get(0).linesWithoutTime()).isEqualTo(278);
  }

  @Test
  void rotationByRenameGoesOnInTheNewFile() throws IOException {
    Path log = file("a.log", "2025-03-01 10:00:00 INFO a\n");
    Workspace workspace = follow(log);
    assertThat(shown(workspace)).hasSize(1);
    Path old = Files.move(log, folder.resolve("a.log.1"));
    Files.writeString(old, "2025-03-01 10:00:01 INFO b\n", StandardOpenOption.APPEND);
    assertThat(shown(workspace)).hasSize(2);
    file("a.log", "2025-03-01 10:00:02 INFO c\n");
    assertThat(shown(workspace))
        .map(row -> row.charAt(row.length() - 1))
        .containsExactly('a', 'b', 'c');
    assertThat(warnings).singleElement().asString().contains("rotated");
  }

  @Test
  void rotationByTruncationStartsOverEvenIfTheFileHasGrownAgain() throws IOException {
    Workspace workspace = follow(file("a.log", "2025-03-01 10:00:00 INFO a\n"));
    assertThat(shown(workspace)).hasSize(1);
    file("a.log", "2025-03-01 10:00:01 INFO b\n2025-03-01 10:00:02 INFO c\n");
    assertThat(shown(workspace)).map(row -> row.charAt(row.length() - 1)).containsExactly('b', 'c');
    assertThat(workspace.sources(LogSource.class).get(0).index().generation()).isEqualTo(1);
    assertThat(warnings).singleElement().asString().contains("truncated");
  }

  @Test
  void aRotatedFileWithoutALastLineEndGetsOne() throws IOException {
    Path log = file("a.log", "2025-03-01 10:00:00 INFO a");
    Workspace workspace = follow(log);
    assertThat(shown(workspace)).hasSize(1);
    Files.move(log, folder.resolve("a.log.1"));
    file("a.log", "2025-03-01 10:00:01 WARN b\n");
    assertThat(shown(workspace))
        .containsExactly("1|1740823200000000000|INFO|a", "2|1740823201000000000|WARN|b");
  }

  @Test
  void truncationWhileIndexingStartsOver() throws IOException {
    Workspace workspace = open(file("a.log", "2025-03-01 10:00:00 INFO a\n".repeat(1_000_000)));
    workspace.advance();
    workspace.sources(LogSource.class).get(0).follow(true);
    file("a.log", "2025-03-01 10:00:01 WARN b\n");
    assertThat(shown(workspace)).containsExactly("1|1740823201000000000|WARN|b");
  }

  @Test
  void aGrowingRecordWithoutATimeKeepsThatOfTheOneBefore() throws IOException {
    Path log = file("a.log", "{\"time\":1740823200,\"msg\":\"a\"}\n{\"msg\":\"b\"");
    Workspace workspace = follow(log);
    assertThat(shown(workspace)).hasSize(2);
    Files.writeString(log, ",\"level\":\"warn\"}\n", StandardOpenOption.APPEND);
    assertThat(shown(workspace))
        .containsExactly("1|1740823200000000000||a", "2|1740823200000000000|WARN|b");
  }
}
