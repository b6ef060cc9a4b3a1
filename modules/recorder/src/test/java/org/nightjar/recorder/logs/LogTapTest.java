package org.nightjar.recorder.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recorder.Journal;
import org.nightjar.recorder.Recorded;
import org.nightjar.recording.Disk;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.system.Machine;
import org.nightjar.system.OpenFiles;

class LogTapTest {
  @TempDir Path temp;
  private final List<String> warnings = new ArrayList<>();
  private RecordingWriter recording;
  private LogTap source;

  @Test
  void startsWithTheLineBeingWrittenAndPassesOnlyWholeLines() throws Exception {
    append("app.log", "old\nhalf");
    follow("app.log");
    append("app.log", " done\r\nnext");
    source.step();

    assertThat(new Recorded(recording.folder()).logs).isEqualTo(Map.of("app.log", "half done\r\n"));
    assertThat(finish()).isEqualTo(Map.of("app.log", "half done\r\nnext\n"));
  }

  @Test
  void filesAndFoldersCreatedLaterAreReadFromTheirStart() throws Exception {
    follow("*/*.log", "late/a.log");
    Files.createDirectory(temp.resolve("late"));
    append("late/a.log", "a\n");
    append("late/b.log", "a\n");
    append("late/c.txt", "c\n");
    source.step();
    source.step();

    assertThat(finish()).isEqualTo(Map.of("a.log", "a\n", "b.log", "a\n"));
  }

  @Test
  void aWildcardMatchesAHiddenFileOnlyByItsDot() throws Exception {
    follow("*app*", ".*.log");
    append("app.log", "a\n");
    append(".app.log.swp", "an editor's\n");
    append(".own.log", "b\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "a\n", ".own.log", "b\n"));
  }

  @Test
  void renamedFileIsReadUntilItFallsSilent() throws Exception {
    append("app.log", "");
    follow("app.log");
    append("app.log", "1\n");
    Files.move(temp.resolve("app.log"), temp.resolve("app.old"));
    append("app.log", "2\n");
    source.step();
    append("app.old", "3");
    source.step();
    source.poll(System.nanoTime() + Duration.ofMinutes(2).toNanos(), false);
    append("app.old", "too late\n");
    append("app.log", "4\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "1\n2\n3\n4\n"));
  }

  @Test
  void renamedFileIsKeptWhileItsWriterHasNotMovedOn() throws Exception {
    append("app.log", "");
    follow("app.log");
    Files.move(temp.resolve("app.log"), temp.resolve("app.log.1"));
    append("app.log", "");
    source.step();
    source.poll(System.nanoTime() + Duration.ofHours(3).toNanos(), false);
    append("app.log.1", "at night\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "at night\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"logs/app.log", "logs/*.log"})
  void logInAFolderThatWasUnreadableIsNotReadAgain(String pattern) throws Exception {
    Path folder = Files.createDirectory(temp.resolve("logs"));
    append("logs/app.log", "before the start\n");
    follow(pattern);
    append("logs/app.log", "1\n");
    source.step();
    // Unlike permissions, a link to itself stops root too.
    Files.move(folder, temp.resolve("aside"));
    Files.createSymbolicLink(folder, folder);
    source.poll(System.nanoTime() + Duration.ofMinutes(2).toNanos(), false);
    Files.delete(folder);
    Files.move(temp.resolve("aside"), folder);
    append("logs/app.log", "2\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "1\n2\n"));
  }

  @Test
  void rootRecordsNothingThroughAnotherUsersLink() throws Exception {
    assumeTrue(Files.getAttribute(temp, "unix:uid").equals(0), "needs root");
    append("key", "root's\n");
    append("app.log", "old\n");
    follow("*.log");
    for (String name : List.of("other.log", "app.log.1")) {
      Path link = Files.createSymbolicLink(temp.resolve(name), temp.resolve("key"));
      Files.setAttribute(link, "unix:uid", 61001, NOFOLLOW_LINKS);
    }
    Files.writeString(temp.resolve("app.log"), "new\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "new\n"));
    assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("a link on the way"));
  }

  @Test
  void aFileThatFailsCostsNeitherTheOthersNorItsOwnLines() throws Exception {
    follow("*.log");
    Files.createFile(Files.createDirectory(recording.folder().resolve("logs")).resolve("1"));
    append("a.log", "a\n");
    append("b.log", "b\n");
    source.step();
    Files.delete(recording.folder().resolve("logs/1"));

    assertThat(new Recorded(recording.folder()).logs).hasSize(1);
    assertThat(finish()).isEqualTo(Map.of("a.log", "a\n", "b.log", "b\n"));
  }

  @Test
  void fileThatMadeWayForRotationIsFoundUnderItsNextName() throws Exception {
    append("app.log", "");
    follow(
        new OpenFiles() {
          @Override
          public Object identityOf(Path file, BasicFileAttributes attributes) {
            return attributes.fileKey();
          }

          @Override
          public boolean cannotBeReplaced() {
            return true;
          }
        },
        "app.log");
    source.poll(System.nanoTime() + Duration.ofSeconds(2).toNanos(), false);
    append("app.log", "1\n");
    Files.move(temp.resolve("app.log"), temp.resolve("app.log.1"));
    append("app.log", "2\n");
    source.step();
    append("app.log.1", "3\n");
    Files.move(temp.resolve("app.log.1"), temp.resolve("app.log.2"));
    source.step();
    Files.delete(temp.resolve("app.log.2"));
    append("app.log", "4\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "1\n2\n3\n4\n"));
  }

  @Test
  void truncationIsSeenAlthoughTheFileOutgrewItsOldSize() throws Exception {
    append("app.log", "old 1\n");
    follow("app.log");
    Files.writeString(temp.resolve("app.log"), "new 1\nnew 2\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "new 1\nnew 2\n"));
  }

  @Test
  void holeLeftByAWriterThatDoesNotAppendIsSkipped() throws Exception {
    try (RandomAccessFile writer = new RandomAccessFile(temp.resolve("app.log").toFile(), "rw")) {
      writer.write("old\n".repeat(100_000).getBytes(UTF_8));
      follow("app.log");
      Files.writeString(temp.resolve("app.log"), "");
      writer.write("new\n".getBytes(UTF_8));
    }
    assertThat(finish()).isEqualTo(Map.of("app.log", "new\n"));
  }

  @Test
  void copyThatLacksTheLastLinesIsNotReadAgain() throws Exception {
    follow("app*");
    append("app.log", "1\n");
    Files.copy(temp.resolve("app.log"), temp.resolve("elsewhere"));
    append("app.log", "2\n");
    source.step();
    Files.move(temp.resolve("elsewhere"), temp.resolve("app.log.1"));
    Files.writeString(temp.resolve("app.log"), "3\n");
    append("app.log.2.gz", "packed\n");

    assertThat(finish()).isEqualTo(Map.of("app.log", "1\n2\n3\n"));
  }

  @Test
  void logThatOnlyBeginsLikeAnotherIsKept() throws Exception {
    follow("app*");
    append("app.log", "banner\n");
    source.step();
    append("app-error.log", "banner\n");
    source.step();

    assertThat(finish()).isEqualTo(Map.of("app.log", "banner\n", "app-error.log", "banner\n"));
  }

  @Test
  void lineOfManyMegabytesStaysWhole() throws Exception {
    follow("app.log");
    String line = "x".repeat(5 << 20);
    append("app.log", line);

    assertThat(finish().get("app.log")).isEqualTo(line + "\n");
  }

  @Test
  void neverFollowsItsOwnRecording() throws Exception {
    follow("app.log", "run/*", "run/*/*/*");
    append("app.log", "1\n");
    source.step();

    assertThat(finish()).isEqualTo(Map.of("app.log", "1\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.log", "app*"})
  void anyMixOfRotationsKeepsEachLineOnceAndInOrder(String pattern) throws Exception {
    Path log = temp.resolve("app.log");
    append("app.log", "before the start\n");
    follow(pattern);
    Random random = new Random(1);
    StringBuilder expected = new StringBuilder();
    for (int round = 0; round < 150; round++) {
      write(expected, random);
      source.step();
      source.step();
      write(expected, random);
      int kind = random.nextInt(3);
      Path rotated = temp.resolve(kind == 2 ? "app.log.bak" : "app." + round + ".log");
      if (kind == 0) {
        Files.move(log, rotated);
      } else {
        Files.write(rotated, Files.readAllBytes(log));
        if (random.nextBoolean()) {
          source.step();
        }
        Files.writeString(log, "");
      }
      if (random.nextBoolean()) {
        source.step();
      }
    }
    assertThat(finish()).isEqualTo(Map.of("app.log", expected.toString()));
  }

  private void write(StringBuilder expected, Random random) throws IOException {
    int start = expected.length();
    for (int lines = 1 + random.nextInt(40); lines > 0; lines--) {
      expected
          .append("line ")
          .append(expected.length())
          .append(".".repeat(random.nextInt(60)))
          .append('\n');
    }
    append("app.log", expected.substring(start));
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(temp.resolve(name), text, CREATE, APPEND);
  }

  private void follow(String... names) throws Exception {
    follow(Machine.local().openFiles(), names);
  }

  private void follow(OpenFiles system, String... names) throws Exception {
    List<LogPattern> patterns = new ArrayList<>();
    for (String name : names) {
      patterns.add(new LogPattern(temp + "/" + name));
    }
    source = new LogTap(patterns, system, new Journal(warnings::add));
    recording =
        RecordingWriter.create(temp.resolve("run"), Manifest.getDefaultInstance(), Disk.PLAIN);
    source.start(recording);
  }

  private Map<String, String> finish() throws IOException {
    source.finish();
    source.close();
    recording.finish();
    return new Recorded(recording.folder()).logs;
  }
}
