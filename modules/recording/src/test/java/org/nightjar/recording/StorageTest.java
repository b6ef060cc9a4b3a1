package org.nightjar.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.recording.common.Sizes;

class StorageTest {
  private static final long CAP = 1_000_000;
  private static final long MINUTE = 60_000_000_000L;

  @TempDir Path folder;
  private Storage storage;
  private long now;
  private long free = 1L << 40;
  private int made;

  @BeforeEach
  void open() {
    storage = new Storage(new CreatedFiles(Disk.PLAIN), CAP, () -> free, () -> now);
  }

  @Test
  void packetsGoFirstThenLogsAndThreadSamplesLast() throws IOException {
    List<Path> threads = List.of(add(Content.THREADS, 100_000), add(Content.THREADS, 100_000));
    List<Path> logs = List.of(add(Content.LOGS, 100_000), add(Content.LOGS, 100_000));
    List<Path> packets = List.of(add(Content.PACKETS, 100_000), add(Content.PACKETS, 100_000));

    List<Path> order = new ArrayList<>();
    while (order.size() < 6) {
      add(Content.THREADS, 50_000);
      for (List<Path> kind : List.of(threads, logs, packets)) {
        kind.stream()
            .filter(path -> !Files.exists(path) && !order.contains(path))
            .forEach(order::add);
      }
    }

    assertThat(order.subList(0, 2)).isEqualTo(packets);
    assertThat(order.subList(2, 4)).isEqualTo(logs);
    assertThat(order.subList(4, 6)).isEqualTo(threads);
    assertThat(storage.tidy(false).get(0))
        .isEqualTo(new GivenUp(Content.PACKETS, 4 * MINUTE, 5 * MINUTE, 100_000, false));
  }

  @Test
  void whatIsAroundAHotThreadOutlastsNewerSegments() throws IOException {
    storage.keepAround(3 * MINUTE + MINUTE / 2);
    List<Path> all = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      all.add(add(Content.PACKETS, 50_000));
    }

    assertThat(all.subList(0, 20)).filteredOn(Files::exists).isEqualTo(all.subList(2, 5));
    assertThat(all.subList(30, 40)).allMatch(Files::exists);
  }

  @Test
  void theFolderIsNeverOverTheCapAndEveryByteIsAccountedFor() throws IOException {
    Random random = new Random(1);
    List<LogWriter> logs = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      logs.add(new LogWriter(storage, folder.resolve("logs/" + i), "log"));
    }
    for (int step = 0; step < 400; step++) {
      byte[] line = ("x".repeat(random.nextInt(30_000)) + "\n").getBytes(UTF_8);
      switch (random.nextInt(12)) {
        case 0 -> add(Content.PACKETS, random.nextInt(300_000));
        case 1 -> add(Content.THREADS, random.nextInt(20_000));
        case 2 -> storage.tidy(random.nextBoolean());
        default -> logs.get(random.nextInt(logs.size())).append(line, line.length, now);
      }
      assertThat(FolderUsage.sizeOf(folder.toFile()))
          .isEqualTo(storage.usage().bytes())
          .isLessThanOrEqualTo(CAP);
    }
  }

  @Test
  void roomIsMadeAheadOnlyOfWhatHasItsTracksStored() throws IOException {
    Path first = add(Content.PACKETS, 200_000);
    assertThat(storage.nextToSummarize()).as("far from the cap").isNull();
    add(Content.THREADS, 700_000);

    StoredSegment next = storage.nextToSummarize();
    assertThat(next.path()).isEqualTo(first);
    assertThat(storage.tidy(true)).isEmpty();
    assertThat(first).exists();

    storage.endSummary(next, true);
    assertThat(storage.tidy(true)).map(GivenUp::summarized).containsExactly(true);
  }

  @Test
  void aSlowSummarizerDoesNotLoseTheCapAndItsLateAnswerCounts() throws IOException {
    Path first = add(Content.PACKETS, 300_000);
    StoredSegment next = storage.nextToSummarize();
    add(Content.THREADS, 800_000);

    assertThat(first).doesNotExist();
    assertThat(storage.tidy(true)).isEmpty();
    storage.endSummary(next, true);
    assertThat(storage.tidy(true)).map(GivenUp::summarized).containsExactly(true);
  }

  @Test
  void aFillingDiskPausesPacketsFirstAndALogGoesOnAtAWholeLine() throws IOException {
    LogWriter log = new LogWriter(storage, folder, "log");
    append(log, "one\n");
    free = 100 << 20;
    storage.tidy(false);
    assertThat(Content.values())
        .filteredOn(storage::hasRoomFor)
        .doesNotContain(Content.PACKETS)
        .contains(Content.LOGS);
    free = 10 << 20;
    storage.tidy(false);
    assertThat(storage.hasRoomFor(Content.THREADS)).isTrue();
    append(log, "two\nthr");
    free = 1 << 30;
    storage.tidy(false);
    append(log, "ee\nfour\n");

    assertThat(Layout.list(folder, Layout.LOG_SEGMENT))
        .map(Layout.Numbered::number)
        .containsExactly(0L, 14L);
    assertThat(folder.resolve(Layout.logSegment(0))).hasContent("one\n");
    assertThat(folder.resolve(Layout.logSegment(14))).hasContent("four\n");
  }

  @Test
  void aSyncCoversWhatChangedAndPacketsThatOthersWrite() throws IOException {
    List<Path> synced = new ArrayList<>();
    Disk noting =
        new Disk() {
          @Override
          public FileChannel createFile(Path file) throws IOException {
            return Disk.PLAIN.createFile(file);
          }

          @Override
          public void createFolder(Path created) throws IOException {
            Disk.PLAIN.createFolder(created);
          }

          @Override
          public void sync(Path fileOrFolder) {
            synced.add(fileOrFolder);
          }
        };
    storage = new Storage(new CreatedFiles(noting), CAP, () -> free, () -> now);
    Path samples = add(Content.THREADS, 10);
    Path packets = storage.beginPackets(folder.resolve("open.pcap")).path();

    storage.sync(Duration.ofMinutes(1));
    assertThat(synced).contains(samples, samples.getParent(), packets);

    synced.clear();
    storage.sync(Duration.ofMinutes(1));
    assertThat(synced).containsExactly(packets);
  }

  @Test
  void sizesAreReadAsPeopleWriteThem() {
    assertThat(List.of("20MB", "1.5 g", "2GiB", "4096", "10kb"))
        .map(text -> Sizes.parse(text).getAsLong())
        .containsExactly(20_000_000L, 1_500_000_000L, 2L << 30, 4096L, 10_000L);
    assertThat(List.of("", "MB", "-1MB", "1,5GB", "5 pages"))
        .allMatch(text -> Sizes.parse(text).isEmpty());
    assertThat(List.of(0L, 999L, 999_999L, 12_345_678L, 10_000_000_000L))
        .map(Sizes::format)
        .containsExactly("0 B", "999 B", "1 MB", "12.3 MB", "10 GB");
  }

  private void append(LogWriter log, String text) throws IOException {
    log.append(text.getBytes(UTF_8), text.length(), now);
  }

  /** A complete segment that took a minute. */
  private Path add(Content content, int bytes) throws IOException {
    Path path = folder.resolve(content.word() + made++);
    StoredSegment segment;
    if (content == Content.PACKETS) {
      segment = storage.beginPackets(path);
      Files.write(path, new byte[bytes]);
      now += MINUTE;
    } else {
      segment = storage.begin(content, path);
      now += MINUTE;
      assertThat(storage.append(segment, 0, ByteBuffer.allocate(bytes))).isTrue();
    }
    storage.close(segment);
    return path;
  }
}
