package org.nightjar.engine.query;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

@Timeout(60)
class FollowedLogsTest extends Fixtures {
  private static final String STAMP = "2025-03-01 10:00:00 ";

  private static Rows follow(Workspace workspace, String... fields) {
    LogTable table = logs(workspace);
    return new FollowedLogs(
        workspace, table, TimeRange.ALL, columns(table, fields), Long.MAX_VALUE);
  }

  private static List<String> next(Rows rows) {
    return lines(requireNonNull(rows.next()));
  }

  @Test
  void halfALineWaitsAndARecordThatGrowsComesAgain() throws IOException {
    Path log = file("a.log", STAMP + "INFO a\n" + STAMP + "ERROR first");
    try (Rows rows = follow(open(log), "message")) {
      assertThat(next(rows)).containsExactly("a");
      Files.writeString(log, " half\n", APPEND);
      assertThat(next(rows)).containsExactly("first half");
      Files.writeString(log, "\tat b\n", APPEND);
      assertThat(next(rows)).containsExactly("first half\n\tat b");
      Files.writeString(log, "\n" + STAMP + "INFO c\n", APPEND);
      assertThat(next(rows)).containsExactly("c");
    }
  }

  @Test
  void truncationBetweenPagesStartsOver() throws IOException {
    Path log = file("a.log", (STAMP + "INFO a\n").repeat(5000));
    try (Rows rows = follow(open(log), "message")) {
      file("a.log", STAMP + "INFO b\n");
      assertThat(next(rows)).containsExactly("b");
    }
    assertThat(warnings).singleElement().asString().contains("truncated");
  }

  @Test
  void anEmptyFileGetsItsLayoutOnceStampsFollowItsBanner() throws IOException {
    Path log = file("a.log", "");
    try (Workspace workspace = new Workspace(options("UTC"), warnings::add)) {
      workspace.addToFollow(List.of(log), Cancellation.NEVER);
      try (Rows rows = follow(workspace, "time", "level", "message", "status")) {
        assertThat(warnings).isEmpty();
        Files.writeString(log, "Starting up\n", APPEND);
        assertThat(next(rows)).containsExactly("||Starting up|");
        Files.writeString(log, STAMP + "WARN status=5\n", APPEND);
        assertThat(next(rows)).containsExactly("2025-03-01T10:00:00.000Z|WARN|status=5|5");
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void rotatedFilesAreClosedOncePrinted() throws IOException {
    Path log = file("a.log", STAMP + "INFO n0\n");
    try (Rows rows = follow(open(log), "message")) {
      assertThat(next(rows)).containsExactly("n0");
      for (int i = 1; i < 4; i++) {
        Files.move(log, folder.resolve("a.log." + i));
        file("a.log", STAMP + "INFO n" + i + "\n");
        assertThat(next(rows)).containsExactly("n" + i);
      }
      assertThat(openFiles()).containsExactly("a.log");
    }
  }

  private List<String> openFiles() throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"));
        Stream<Path> listed = Files.list(folder)) {
      List<Path> open = descriptors.toList();
      for (Path file : listed.toList()) {
        for (Path descriptor : open) {
          if (Files.exists(descriptor) && Files.isSameFile(descriptor, file)) {
            names.add(folder.relativize(file).toString());
          }
        }
      }
    }
    return names;
  }
}
