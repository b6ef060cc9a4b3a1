package org.nightjar.engine.query;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.Measure;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.numbers.Quantity;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histogram;
import org.nightjar.engine.workspace.Workspace;
import org.roaringbitmap.RoaringBitmap;

class LogQueriesTest extends Fixtures {
  private static final String LOG =
      """
      2025-03-01 10:00:01 INFO [main] a.B - served status=200 took=850ms
      2025-03-01 10:00:02 WARN [db-1] a.B - served status=404 took=1.2s
      2025-03-01 10:00:03 ERROR [db-2] a.C - failed
      \tat a.C.run(C.java:7)
      2025-03-01 10:00:04 DEBUG [main] a.B - served status=503 took=3ms
      """;

  private static Rule text(String expression, boolean excludes) {
    return new Rule.Text(Regex.of(expression), excludes);
  }

  private static View whole(LogTable table) {
    View view = table.view(TimeRange.ALL, Cancellation.NEVER);
    return view.progress() < 1 ? whole(table) : view;
  }

  private List<LogSource> indexed(Path... files) {
    Workspace workspace = open(files);
    workspace.indexAll();
    return workspace.sources(LogSource.class);
  }

  /** The lines of the records kept, which a pass, a count and a view must agree on. */
  private static String kept(List<LogSource> logs, LogSearch search) {
    LogTable table = new LogTable(logs, search, /* fileOrder= */ false, Patterns.whenAsked(logs));
    List<String> scanned = rows(table, "line");
    View view = whole(table);
    assertThat(lines(view.page(0, view.size(), columns(table, "line")))).isEqualTo(scanned);
    assertThat(table.count(TimeRange.ALL)).isEqualTo(scanned.size());
    return String.join(" ", scanned);
  }

  private static String kept(List<LogSource> logs, Rule... rules) {
    return kept(logs, new LogSearch(LogFilter.of(rules)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      thread=main                ¦ 1 5
      thread=main;thread=db-2    ¦ 1 3 5
      thread!=main;thread!=db-2  ¦ 2
      thread ~ ^db               ¦ 2 3
      logger!~B$                 ¦ 3
      level=warning              ¦ 2
      level<warn                 ¦ 1 5
      status>=404;status<500     ¦ 2
      status!=200                ¦ 2 3 5
      status=                    ¦ 3
      took>900ms                 ¦ 2
      status=>404;status=<404    ¦ 2
      status=<none>              ¦ ''
      thread=~^db                ¦ 2 3
      level~error                ¦ 3
      message~java:7             ¦ 3
      file!=a.log                ¦ ''
      """)
  void fieldsAreCompared(String conditions, String lines) throws IOException {
    Rule[] rules =
        List.of(conditions.split(";")).stream().map(FieldRule::parse).toArray(Rule[]::new);
    assertThat(kept(indexed(file("a.log", LOG)), rules)).isEqualTo(lines);
  }

  @Test
  void aSearchCoversEveryLineHoweverTheFileWasSaved() throws IOException {
    for (String saved :
        List.of(
            LOG,
            "\uFEFF" + LOG.replace("\n", "\r\n"),
            LOG.strip(),
            LOG.replace("served", "\u001b[32mserved\u001b[0m"))) {
      List<LogSource> logs = indexed(file("a.log", saved));
      assertThat(kept(logs, text("^\\tat ", false))).isEqualTo("3");
      assertThat(kept(logs, text("^2025.*served status=.*ms$", false))).isEqualTo("1 5");
      assertThat(kept(logs, text("served", false), text("=404", true), text("a.B", false)))
          .isEqualTo("1 5");
      assertThat(kept(logs, text("failed\\n\\s+at", false))).isEqualTo("3");
      assertThat(kept(logs, text("(?s)850ms.*404", false))).isEmpty();
    }
  }

  @Test
  void rangesCanBeLeftOut() throws IOException {
    long first = at("2025-03-01T10:00:01Z");
    assertThat(
            kept(
                indexed(file("a.log", LOG)),
                new Rule.Outside(new TimeRange(first + 2 * Nanos.SECOND, first + 3 * Nanos.SECOND)),
                new Rule.Outside(new TimeRange(first, first + 1))))
        .isEqualTo("2 5");
  }

  @Test
  void patternsAreShownAndHiddenByIndexAndByText() throws IOException {
    List<LogSource> logs = indexed(file("a.log", LOG));
    PatternIndex index = new PatternIndex();
    PatternIndex.Found served = index.find(logs, "served status=1 took=2ms", Cancellation.NEVER);
    for (boolean hide : List.of(true, false)) {
      LogFilter filter =
          LogFilter.of(new Rule.OfPattern(served.patterns(), served.pattern(), hide));
      assertThat(kept(logs, new LogSearch(filter, index))).isEqualTo(hide ? "3" : "1 2 5");
    }
  }

  @Test
  void theNextErrorIsFoundFarAwayAmongMergedLogs() throws IOException {
    String quiet =
        IntStream.range(0, 9000)
            .mapToObj(i -> "2025-03-01 10:00:02.%04d INFO fine\n".formatted(i))
            .collect(Collectors.joining());
    List<LogSource> logs = indexed(file("a.log", LOG), file("b.log", quiet));
    View view = whole(new LogTable(logs, LogFilter.ALL));
    ShownRecords records = new ShownRecords(logs, view);
    LogSearch errors = new LogSearch(LogFilter.of(new Rule.LeastLevel(Level.ERROR)));
    assertThat(records.next(0, true, errors, Cancellation.NEVER)).hasValue(9002);
    assertThat(records.next(9003, false, errors, Cancellation.NEVER)).hasValue(9002);
    assertThat(records.next(9002, false, errors, Cancellation.NEVER)).isEmpty();
    assertThat(view.rowOf(view.id(9002))).hasValue(9002);
  }

  @Test
  void theMatchesOnTheTimelineReachPastTheSelectionOnceThatIsSearched() throws IOException {
    List<LogSource> logs = indexed(file("a.log", LOG));
    LogSearch search = new LogSearch(LogFilter.of(text("served", false)));
    long first = logs.get(0).index().times().get(0);
    TimeRange selection = new TimeRange(first, first + Nanos.SECOND);
    assertThat(search.found(logs, selection).complete()).isFalse();
    new LogTable(logs, search, /* fileOrder= */ false, Patterns.whenAsked(logs))
        .view(selection, Cancellation.NEVER);
    // A turn is bounded in time, and a busy machine may let one pass unused.
    assertThat(IntStream.range(0, 100).anyMatch(turn -> search.found(logs, selection).complete()))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"took", "took=([\\d.]+)"})
  void aNumberBecomesATrackWhateverItsUnit(String typed) throws IOException {
    NumberTrack track =
        new NumberScan(Measure.parse(typed), new LogSearch(LogFilter.ALL), "")
            .finish(
                indexed(
                    file("a.log", LOG + "2025-03-01 10:00:05 INFO [main] a.B - odd took=7MB\n")));
    Histogram values =
        track.values().over(new Grid(at("2025-03-01T10:00:00Z"), Nanos.MINUTE, 1)).at(0);
    assertThat(track.kind()).isEqualTo(Quantity.Kind.NANOSECONDS);
    assertThat(values.median()).isCloseTo(850e6, withinPercentage(1));
    assertThat(values.quantile(0.99)).isCloseTo(1.2e9, withinPercentage(1));
    assertThat(track.unreadable()).isOne();
  }

  @Test
  void aSearchSeesLinesThatTheLastRecordGains() throws IOException {
    Path file = file("a.log", LOG);
    Workspace workspace = open(file);
    List<LogSource> logs = workspace.sources(LogSource.class);
    logs.get(0).follow(true);
    workspace.indexAll();
    LogSearch search = new LogSearch(LogFilter.of(text("Caused by", false)));
    assertThat(kept(logs, search)).isEmpty();
    Files.writeString(file, "Caused by: nothing\n", APPEND);
    workspace.refresh();
    workspace.indexAll();
    assertThat(kept(logs, search)).isEqualTo("5");
  }

  @Test
  void followingGoesOnThroughRotationAndTruncation() throws IOException {
    Path file = file("a.log", LOG);
    Workspace workspace = open(file);
    LogTable table =
        new LogTable(workspace.sources(LogSource.class), LogFilter.of(text("noise", true)));
    try (Rows rows =
        new FollowedLogs(workspace, table, TimeRange.ALL, columns(table, "message"), 1)) {
      assertThat(lines(requireNonNull(rows.next()))).containsExactly("served status=503 took=3ms");
      String longText = "x".repeat(20_000);
      Files.writeString(
          file,
          "2025-03-01 10:00:05 INFO [main] a.B - noise\n2025-03-01 10:00:06 INFO [main] a.B - "
              + longText
              + "\n",
          APPEND);
      assertThat(lines(requireNonNull(rows.next()))).containsExactly(longText);
      Files.move(file, folder.resolve("a.log.1"));
      Files.writeString(file, "2025-03-01 10:00:07 INFO [main] a.B - rotated\n");
      assertThat(lines(requireNonNull(rows.next()))).containsExactly("rotated");
      Files.writeString(file, "2025-03-01 10:00:08 INFO [main] a.B - cut\n");
      assertThat(lines(requireNonNull(rows.next()))).containsExactly("cut");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'time':1740823200,'msg':'a'}\n{'level':'error','msg':'no time'}\n\tat b\n{'time':1740823201}\n",
        "time=1740823200 msg=a\nlevel=error msg='no time'\nb=1\ntime=1740823201 msg=c\n",
        "time,level,msg\n2025-03-01T10:00:00Z,INFO,'a\nb,ERROR,c'\n,ERROR,no time\n,,\n2025-03-01T10:00:01Z,INFO,d\n",
        "{\n  'time':1740823200,\n  'a':[\n    {'level':'error'}\n  ]\n}\n{\n  'level':'error',\n  'msg':'no time'\n}\n{\n  'time':1740823201\n}\n"
      })
  void aRecordOfFieldsWithoutATimeStandsAloneAtThatOfTheOneBefore(String text) throws IOException {
    List<LogSource> logs = indexed(file("a.log", text.replace('\'', '"')));
    Rule errors = new Rule.LeastLevel(Level.ERROR);
    assertThat(logs.get(0).index().size()).isEqualTo(3);
    assertThat(logs.get(0).linesWithoutTime()).isPositive();
    assertThat(kept(logs, text("no time", false))).isEqualTo(kept(logs, errors));
    assertThat(rows(new LogTable(logs, LogFilter.of(errors)), "time", "message"))
        .singleElement()
        .asString()
        .startsWith("2025-03-01T10:00:00.000Z|no time");
  }

  /** One line, the 201st, that the sample of a long log does not have. */
  private List<LogSource> amid(String usual, String rare) throws IOException {
    return indexed(file("a.log", usual.repeat(200) + rare + usual.repeat(30_000)));
  }

  @Test
  void anAccessLogHasFieldsAndLevels() throws IOException {
    List<LogSource> logs =
        indexed(
            file(
                "access.log",
                """
                10.0.0.1 - ann [01/Mar/2025:14:00:00 +0000] "GET /a?status=1 HTTP/1.1" 200 12 "-" "cu\\"rl 8" rt=0.2
                shop:80 10.0.0.2 - - [01/Mar/2025:14:00:01 +0000] "POST /b c HTTP/1.0" 502 -
                10.0.0.3 - - [01/Mar/2025:14:00:02 +0000] "\\x16\\x03 x" 400 0 "http://a/" "-"
                """));
    assertThat(
            rows(
                new LogTable(logs, LogFilter.ALL),
                "level",
                "client",
                "user",
                "method",
                "path",
                "protocol",
                "status",
                "bytes",
                "referer",
                "agent",
                "rt"))
        .containsExactly(
            "INFO|10.0.0.1|ann|GET|/a?status=1|HTTP/1.1|200|12||cu\"rl 8|0.2",
            "ERROR|10.0.0.2||POST|/b c|HTTP/1.0|502||||",
            "WARN|10.0.0.3|||||400|0|http://a/||");
    assertThat(kept(logs, FieldRule.parse("status>=500"))).isEqualTo("2");
  }

  @Test
  void aFieldOfAnAccessLogIsKnownThoughTheSampleLacksIt() throws IOException {
    String line = "10.0.0.1 - %s [01/Mar/2025:14:00:00 +0000] \"GET / HTTP/1.1\" 200 1\n";
    List<LogSource> logs = amid(line.formatted("-"), line.formatted("ann"));
    LogFields.check("user", logs);
    assertThat(kept(logs, FieldRule.parse("user=ann"))).isEqualTo("201");
  }

  @Test
  void aRecordOfOnlyColourCodesIsNotExcluded() throws IOException {
    List<LogSource> logs = indexed(file("a.log", "building\ndone\n\u001b[0m\n"));
    assertThat(kept(logs, text("done", true))).isEqualTo("1 3");
  }

  @Test
  void colourCodesOutsideTheSampleAreNotSearched() throws IOException {
    List<LogSource> logs =
        amid("2025-03-01 10:00:00 INFO a\n", "2025-03-01 10:00:00 \u001b[31mERROR\u001b[0m x\n");
    assertThat(kept(logs, text("ERROR x", false))).isEqualTo("201");
    assertThat(kept(logs, new Rule.LeastLevel(Level.ERROR))).isEqualTo("201");
    assertThat(rows(new LogTable(logs, LogFilter.of(text("x", false))), "text"))
        .containsExactly("2025-03-01 10:00:00 ERROR x");
  }

  @ParameterizedTest
  @CsvSource({"severity,ERROR", "lvl,error", "levelname,ERROR", "log.level,error", "level,ERROR+2"})
  void aLevelIsFoundOutsideTheSample(String key, String value) throws IOException {
    List<LogSource> logs =
        amid(
            "{\"time\":1740823200}\n",
            "{\"time\":1740823200,\"%s\":\"%s\"}\n".formatted(key, value));
    assertThat(kept(logs, FieldRule.parse("level=error"))).isEqualTo("201");
  }

  @Test
  void aVerdictOnAnOlderIndexDoesNotLast() throws IOException {
    Path file = file("a.log", LOG);
    LogSource log = indexed(file).get(0);
    LogIndex older = log.index();
    Files.writeString(file, "Caused by: nothing\n", APPEND);
    log.follow(true);
    log.advance();
    LogSearch search = new LogSearch(LogFilter.of(text("Caused by", false)));
    assertThat(search.passing(log, older, RoaringBitmap.bitmapOf(3)).toArray()).isEmpty();
    assertThat(search.passing(log, log.index(), RoaringBitmap.bitmapOf(3)).toArray())
        .containsExactly(3);
  }
}
