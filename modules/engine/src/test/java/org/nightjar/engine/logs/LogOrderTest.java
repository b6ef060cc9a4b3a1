package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.LogTable;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import org.roaringbitmap.RoaringBitmap;

/** Logs of several chunks, in every order in which real ones come. */
class LogOrderTest extends Fixtures {
  private static final int RECORDS = 120_000;
  private static final Instant START = Instant.parse("2025-03-01T10:00:00Z");

  @ParameterizedTest
  @ValueSource(strings = {"nearly in order", "newest first", "joined", "shuffled"})
  void comesOutByTimeInAScanAndInAView(String order) throws IOException {
    Random random = new Random(5);
    List<Integer> steps = new ArrayList<>(IntStream.range(0, RECORDS).boxed().toList());
    switch (order) {
      case "nearly in order" ->
          random.ints(5000, 0, RECORDS - 9).forEach(i -> Collections.swap(steps, i, i + 9));
      case "newest first" -> Collections.reverse(steps);
      case "joined" -> steps.sort(Comparator.comparingInt(step -> step % 3));
      default -> Collections.shuffle(steps, random);
    }
    StringBuilder text = new StringBuilder();
    steps.forEach(
        step ->
            text.append(START.plusMillis(step))
                .append(step % 7 == 0 ? " ERROR " : " INFO ")
                .append(step)
                .append('\n'));
    Workspace workspace = open(file("a.log", text.toString()));
    workspace.indexAll();
    List<LogSource> logs = workspace.sources(LogSource.class);
    assertThat(
            rows(logs(workspace), "message")
                .equals(IntStream.range(0, RECORDS).mapToObj(String::valueOf).toList()))
        .isTrue();

    RecordFilter errors = () -> record -> record.level() == Level.ERROR;
    assertThat(logs.get(0).count(errors, TimeRange.ALL)).isEqualTo((RECORDS + 6) / 7);
    LogTable table = new LogTable(logs, LogFilter.of(new Rule.LeastLevel(Level.ERROR)));
    View view = table.view(TimeRange.ALL, Cancellation.NEVER);
    while (view.progress() < 1) {
      view = table.view(TimeRange.ALL, Cancellation.NEVER);
    }
    for (int row : random.ints(50, 0, view.size()).toArray()) {
      assertThat(lines(view.page(row, 1, columns(table, "message"))))
          .containsExactly(String.valueOf(row * 7));
      assertThat(view.rowOf(view.id(row))).hasValue(row);
    }
    assertThat(
            rows(
                    new LogTable(
                        logs,
                        new LogSearch(LogFilter.ALL),
                        /* fileOrder= */ true,
                        Patterns.whenAsked(logs)),
                    "message")
                .equals(steps.stream().map(String::valueOf).toList()))
        .isTrue();
  }

  /** In Berlin the hour from 02:00 came twice that night. */
  @ParameterizedTest
  @ValueSource(
      strings = {"yyyy-MM-dd HH:mm:ss.SSS", "MMM dd HH:mm:ss.SSS", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"})
  void aSearchThatPassesOverChunksKeepsLinesAndTimes(String layout) throws IOException {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    DateTimeFormatter stamps = DateTimeFormatter.ofPattern(layout, Locale.ENGLISH).withZone(berlin);
    Instant start = Instant.parse("2025-10-25T22:30:00Z");
    StringBuilder text = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 15_000; i++) {
      Instant time = start.plusSeconds(i);
      // The second lies in the repeated hour, far from the step back.
      boolean rare = i == 3000 || i == 12_000 || i == 14_999;
      text.append(stamps.format(time)).append(rare ? " WARN rare\n" : " INFO usual\n");
      text.append("\tat ").append("x".repeat(400)).append('\n');
      if (rare) {
        expected.add((2 * i + 1) + "|" + Nanos.of(time));
      }
    }
    Path file = file("a.log", text.toString());
    Files.setLastModifiedTime(file, FileTime.from(start.plusSeconds(20_000)));
    List<LogSource> logs = open(options("Europe/Berlin"), file).sources(LogSource.class);
    LogTable table = new LogTable(logs, LogFilter.of(new Rule.Text(Regex.of("rare"), false)));
    assertThat(rows(table, "line", "epoch_ns")).isEqualTo(expected);
  }

  @Test
  void aMatcherThatSkipsFindsWholeRecords() throws IOException {
    StringBuilder text = new StringBuilder("a ! before any stamp\n");
    for (int i = 0; i < 40_000; i++) {
      text.append(START.plusMillis(i))
          .append(i % 1000 == 0 ? " WARN ! !" : " INFO a")
          .append(i % 700 == 1 ? "\n\tat\n\t!\n" : "\n");
    }
    RecordFilter marked =
        () ->
            new RecordMatcher() {
              private final Slice chunk = new Slice();

              @Override
              public void prepare(byte[] bytes, int from, int end) {
                chunk.set(bytes, from, end);
              }

              @Override
              public int nextCandidate(int from) {
                return Bytes.find((byte) '!', chunk.bytes(), from, chunk.end());
              }

              @Override
              public boolean keeps(LogRecord record) {
                assertThat(record.text().toString()).contains("!");
                return record.level() != Level.NONE;
              }
            };
    Workspace workspace = open(file("a.log", text.toString()));
    workspace.indexAll();
    LogSource log = workspace.sources(LogSource.class).get(0);
    assertThat(log.count(marked, TimeRange.ALL)).isEqualTo(40 + 58);
    assertThat(log.count(marked, new TimeRange(0, Long.MAX_VALUE))).isEqualTo(40 + 58);
    RoaringBitmap hits = new RoaringBitmap();
    log.index()
        .select(
            marked,
            RoaringBitmap.bitmapOfRange(0, log.index().size()),
            Cancellation.NEVER,
            hits::or);
    assertThat(hits.getCardinality()).isEqualTo(40 + 58);
  }

  @Test
  void newestFirstRollsBackOverNewYearAndTheAutumnHour() throws IOException {
    Path years =
        file(
            "a.log",
            "Jan  2 00:00:00 d\nJan  1 00:00:01 c\nJan  1 00:00:00 b\nDec 31 23:00:00 a2\nDec 31 23:00:00 a1\nDec 30 10:00:00 a\n");
    Files.setLastModifiedTime(years, FileTime.from(Instant.parse("2025-01-03T00:00:00Z")));
    assertThat(rows(logs(open(years)), "time", "message"))
        .startsWith(
            "2024-12-30T10:00:00.000Z|a",
            "2024-12-31T23:00:00.000Z|a1",
            "2024-12-31T23:00:00.000Z|a2")
        .endsWith("2025-01-02T00:00:00.000Z|d");
    String autumn =
        Stream.of("03:20", "02:50", "02:20", "02:50", "02:20", "01:50")
            .map(clock -> "2025-10-26 " + clock + ":00 a\n")
            .collect(Collectors.joining());
    assertThat(rows(logs(open(options("Europe/Berlin"), file("b.log", autumn))), "line"))
        .containsExactly("6", "5", "4", "3", "2", "1");
  }

  @Test
  void aRotatedSetWithoutYearsIsDatedAsOneLog() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write("Jan 10 10:00:00 a\nNov 30 10:00:00 b\n".getBytes(UTF_8));
    }
    Path[] set = {
      file("syslog", "Feb  1 10:00:00 e\n"),
      file("syslog.1.zst", Zstd.compress("Dec 31 10:00:00 c\nFeb  1 10:00:00 d\n".getBytes(UTF_8))),
      file("syslog.2.gz", packed.toByteArray())
    };
    for (Path member : set) {
      Files.setLastModifiedTime(member, FileTime.from(Instant.parse("2025-12-15T00:00:00Z")));
    }
    for (ReadOptions options :
        List.of(options("UTC"), ReadOptions.parse(List.of("UTC"), List.of(), 2024))) {
      assertThat(rows(logs(open(options, set)), "time", "message"))
          .containsExactly(
              "2024-01-10T10:00:00.000Z|a",
              "2024-11-30T10:00:00.000Z|b",
              "2024-12-31T10:00:00.000Z|c",
              "2025-02-01T10:00:00.000Z|d",
              "2025-02-01T10:00:00.000Z|e");
    }
  }

  @Test
  void aLeapDayShowsThatALogIsOlderThanItsFile() throws IOException {
    Path log = file("a.log", "Feb 28 10:00:00 a\nFeb 29 10:00:00 b\nMar  1 10:00:00 c\n");
    Files.setLastModifiedTime(log, FileTime.from(Instant.parse("2026-06-01T00:00:00Z")));
    assertThat(rows(logs(open(log)), "time")).hasSize(3).contains("2024-02-29T10:00:00.000Z");
    Workspace inWrongYear = open(ReadOptions.parse(List.of("UTC"), List.of(), 2025), log);
    assertThat(rows(logs(inWrongYear), "line")).containsExactly("1", "3");
  }

  @Test
  void aHoleBinaryAndAnEndlessLineLoseNoRecord() throws IOException {
    Path log = file("a.log", new byte[300_000]);
    byte[] binary = new byte[700_000];
    new Random(6).nextBytes(binary);
    try (OutputStream out = Files.newOutputStream(log, StandardOpenOption.APPEND)) {
      out.write("2025-03-01 10:00:00 INFO a\n".getBytes(UTF_8));
      out.write(binary);
      out.write("\n2025-03-01 10:00:01 WARN b\n".getBytes(UTF_8));
      out.write("x".repeat(Chunk.LONGEST_RECORD + 2 * Chunk.USUAL_BYTES).getBytes(UTF_8));
      out.write("\n2025-03-01 10:00:02 ERROR c\n".getBytes(UTF_8));
    }
    Workspace workspace = open(log);
    workspace.indexAll();
    LogIndex index = workspace.sources(LogSource.class).get(0).index();
    assertThat(
            IntStream.range(0, index.size())
                .mapToObj(index::level)
                .filter(level -> level != Level.NONE))
        .containsExactly(Level.INFO, Level.WARN, Level.ERROR);
    long lineEnds = IntStream.range(0, binary.length).filter(i -> binary[i] == '\n').count();
    assertThat(rows(logs(workspace), "line")).endsWith(String.valueOf(lineEnds + 5));
  }
}
