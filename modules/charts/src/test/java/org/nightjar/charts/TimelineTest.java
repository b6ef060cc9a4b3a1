package org.nightjar.charts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.nightjar.charts.Inputs.open;
import static org.nightjar.charts.Inputs.samples;
import static org.nightjar.charts.Inputs.seconds;
import static org.nightjar.charts.Inputs.showing;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.charts.PlacedPanel.Readout;
import org.nightjar.charts.TimelineLayout.Presence;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recording.Disk;
import org.nightjar.recording.LogWriter;
import org.nightjar.recording.RecordingWriter;

class TimelineTest {
  private static final int WIDTH = TimeScale.LEFT_MARGIN + 1000 + TimeScale.RIGHT_MARGIN;
  private static final Predicate<Color> ERROR = Theme.LIGHT.level(Level.ERROR)::equals;

  @TempDir private Path folder = Path.of("");

  @Test
  void aSpinAndAnErrorAtTheSameTimeLineUpAndMoveTogether() throws IOException {
    try (Workspace workspace = spinAndError()) {
      TimelinePicture picture = draw(workspace, showing(0, 100));
      assertThat(
              columns(
                  picture, 0, 0.3, seconds(0, 100), color -> color.getRed() - color.getBlue() > 20))
          .containsExactly(between(600, 610));
      assertThat(columns(picture, 1, 0.8, seconds(0, 100), ERROR))
          .containsExactly(between(600, 610));
      assertThat(columns(picture, 1, 0.8, seconds(50, 100), ERROR))
          .as("stretched, before the next picture is drawn")
          .containsExactly(between(200, 220));
    }
  }

  @Test
  void theCrosshairReadsEveryPanel() throws IOException {
    try (Workspace workspace = spinAndError()) {
      List<PlacedPanel> panels = draw(workspace, showing(0, 100)).panels();
      long time = 60_500 * Nanos.MILLISECOND;
      assertThat(panels.get(0).readAt(time, -1))
          .extracting(Readout::label, Readout::value, Readout::more)
          .containsExactly(tuple("a", "10%", "sample 100%"));
      assertThat(panels.get(1).readAt(time, -1))
          .extracting(Readout::label, Readout::value)
          .containsExactly(tuple("info", "0"), tuple("error", "1"));
    }
  }

  @Test
  void panelsFollowTheLayout() throws IOException {
    try (Workspace workspace = spinAndError()) {
      TimelineLayout usual = TimelineLayout.DEFAULT;
      assertThat(ids(workspace, usual)).containsExactly("cpu", "logs");
      assertThat(ids(workspace, usual.withOrder(List.of("logs")))).containsExactly("logs", "cpu");
      assertThat(ids(workspace, usual.with("logs", Presence.PINNED)))
          .containsExactly("logs", "cpu");
      assertThat(ids(workspace, usual.with("cpu", Presence.HIDDEN))).containsExactly("logs");
    }
  }

  @ParameterizedTest
  @CsvSource({"10:00:00, 10:00:31", "10:00:01.999, 10:05:00.000"})
  void errorsAtBothEndsOfALogHaveBars(String first, String last) throws IOException {
    String log = "2025-03-01 " + first + " ERROR a\n2025-03-01 " + last + " ERROR b\n";
    try (Workspace workspace = open(Files.writeString(folder.resolve("a.log"), log))) {
      TimeRange whole = Timeline.fit(workspace, workspace.extent().orElseThrow());
      TimelinePicture picture =
          draw(workspace, new ChartSettings(whole, ZoneOffset.UTC, Theme.LIGHT));
      assertThat(columns(picture, 0, 0.8, whole, ERROR)).contains(1, 3, 996, 998);
    }
  }

  @Test
  void everyOneSecondSpikeOfTwelveHoursIsDrawnEvenAmongTheUnnamed() throws IOException {
    int night = 12 * 3600;
    Map<String, IntToDoubleFunction> threads = new HashMap<>();
    IntStream.range(0, 7).forEach(i -> threads.put("steady-" + i, second -> 0.01));
    threads.put("spiky", second -> second % 1009 == 500 ? 1 : 0);
    try (Workspace workspace = open(samples(folder.resolve("a.csv"), 0, night, threads))) {
      for (CpuView.Style style : CpuView.Style.values()) {
        TimelinePicture picture =
            draw(workspace, with(showing(0, night), CpuView.DEFAULT.with(style)));
        TimeScale scale = picture.timeline().scale();
        Predicate<Color> shaded =
            color -> color.getGreen() < 240 && !color.equals(Theme.LIGHT.gridLine());
        double height = style == CpuView.Style.HEAT ? 0.94 : 0.2;
        List<Integer> drawn = columns(picture, 0, height, scale.range(), shaded);
        for (int second = 500; second < night; second += 1009) {
          int x = (int) scale.exactX(second * Nanos.SECOND) - scale.left();
          assertThat(drawn).as("%s at %d s", style, second).containsAnyOf(x - 1, x, x + 1);
          long time = second * Nanos.SECOND;
          assertThat(picture.panels().get(0).readings())
              .anyMatch(reading -> reading.values().at(time) > 99);
        }
        assertThat(drawn.size()).isLessThan(scale.plotWidth() / 3);
      }
    }
  }

  @Test
  void theBusiestOfTheRangeAreNamedInColoursThatStay() throws IOException {
    try (Workspace workspace = twelveWorkers()) {
      List<Series> whole = legend(workspace, showing(0, 100));
      List<Series> late = legend(workspace, showing(90, 100));
      assertThat(whole)
          .extracting(Series::label)
          .startsWith("w-11", "w-10")
          .endsWith("6 others together");
      assertThat(late).extracting(Series::label).startsWith("late", "w-11", "w-10");
      assertThat(late.subList(1, 6))
          .extracting(Series::color)
          .isEqualTo(whole.subList(0, 5).stream().map(Series::color).toList());
      assertThat(late).extracting(Series::color).doesNotHaveDuplicates();
    }
  }

  @Test
  void aShortSpinIsNamedBesideThreadsThatUsedMore() throws IOException {
    Map<String, IntToDoubleFunction> threads = new HashMap<>();
    IntStream.range(0, 9).forEach(i -> threads.put("w-" + i, second -> 0.1));
    threads.put("spinner", second -> second / 20 == 15 ? 1 : 0);
    threads.put("blamed", second -> 0.01);
    try (Workspace workspace = open(samples(folder.resolve("a.csv"), 0, 1000, threads))) {
      List<SeriesId> blamed = List.of(SeriesId.server("[::1]:80"), SeriesId.thread("blamed"));
      TimeMark finding =
          new TimeMark(seconds(10, 20), TimeMark.Kind.FINDING, "", "", Set.of(), blamed);
      assertThat(legend(workspace, showing(0, 1000).withMarks(List.of(finding))))
          .extracting(Series::label)
          .endsWith("spinner", "blamed", "4 others together");
    }
  }

  @Test
  void timeBetweenTwoLogsIsNotZeroAndAFloodOfOneSecondIsMarked() throws IOException {
    String first =
        "1970-01-01T00:00:00Z INFO a\n"
            + "1970-01-01T00:30:00Z INFO a\n".repeat(500)
            + "1970-01-01T01:00:00Z INFO a\n";
    String second = "1970-01-01T11:00:00Z INFO a\n1970-01-01T12:00:00Z INFO a\n";
    try (Workspace workspace =
        open(
            Files.writeString(folder.resolve("a.log"), first),
            Files.writeString(folder.resolve("b.log"), second))) {
      PlacedPanel logs = draw(workspace, showing(0, 12 * 3600)).panels().get(0);

      assertThat(logs.readAt(5 * Nanos.HOUR, -1)).isEmpty();
      assertThat(logs.readAt(15 * Nanos.MINUTE, -1))
          .extracting(Readout::value)
          .containsExactly("0");
      assertThat(logs.readAt(30 * Nanos.MINUTE, -1))
          .extracting(Readout::label, Readout::value)
          .endsWith(tuple("burst within a second", "500"));
    }
  }

  @Test
  void idleThreadsAreALineAtZeroAndNoBlank() throws IOException {
    try (Workspace workspace = spinAndError()) {
      ChartSettings idle =
          showing(0, 30).withLayout(TimelineLayout.DEFAULT.with("logs", Presence.HIDDEN));
      assertThat(ChartExport.inlineSvg(workspace, idle, 900, "a")).contains("all threads");
    }
  }

  @Test
  void threadsAreHiddenHighlightedAndPooled() throws IOException {
    try (Workspace workspace = twelveWorkers()) {
      TimelineLayout layout =
          TimelineLayout.DEFAULT
              .togglingHidden(SeriesId.thread("w-11"))
              .highlighting(Set.of(SeriesId.thread("w-0")));
      assertThat(legend(workspace, showing(0, 100).withLayout(layout)))
          .extracting(Series::label, Series::state)
          .startsWith(tuple("w-0", Series.State.HIGHLIGHTED), tuple("w-10", Series.State.PLAIN))
          .endsWith(
              tuple("5 others together", Series.State.PLAIN), tuple("w-11", Series.State.HIDDEN));
      ChartSettings pooled = with(showing(0, 100), CpuView.DEFAULT.with(CpuView.Grouping.POOLS));
      assertThat(draw(workspace, pooled).panels().get(0).readAt(Nanos.MINUTE, -1))
          .extracting(Readout::label, Readout::value)
          .containsExactly(tuple("w-* ×12", "198%"), tuple("late", "0"));
    }
  }

  @Test
  void anotherRunIsAlignedAtItsStart() throws IOException {
    Map<String, IntToDoubleFunction> before =
        Map.of("a", second -> second >= 5030 ? 0.5 : 0.1, "gone", second -> 0.3);
    try (Workspace workspace = spinAndError();
        Workspace other = open(samples(folder.resolve("b.csv"), 5000, 5080, before))) {
      PlacedPanel cpu =
          draw(
                  workspace,
                  new ChartSettings(
                      seconds(0, 100),
                      ZoneOffset.UTC,
                      Theme.LIGHT,
                      TimelineLayout.DEFAULT,
                      List.of(),
                      null,
                      List.of(),
                      new OtherRun("b", other)))
              .panels()
              .get(0);
      assertThat(
              IntStream.of(10, 45, 90)
                  .mapToObj(at -> cpu.readAt(at * Nanos.SECOND, -1).get(0).more()))
          .containsExactly("sample 0, other run 10%", "sample 0, other run 50%", "sample 0");
      assertThat(cpu.readAt(45 * Nanos.SECOND, -1))
          .extracting(Readout::label, Readout::value)
          .endsWith(tuple("rest of the other run", "30%"));
    }
  }

  @Test
  void aHeatMapHasRowsForTheOtherRunAndNoneThatIsEmpty() throws IOException {
    Map<String, IntToDoubleFunction> now = Map.of("a", second -> 1, "faint", second -> 0.001);
    Map<String, IntToDoubleFunction> before = Map.of("a", second -> 0.5, "gone", second -> 0.3);
    try (Workspace workspace = open(samples(folder.resolve("a.csv"), 0, 100, now));
        Workspace other = open(samples(folder.resolve("b.csv"), 5000, 5100, before))) {
      ChartSettings alone = with(showing(0, 100), CpuView.DEFAULT.with(CpuView.Style.HEAT));
      assertThat(legend(workspace, alone)).extracting(Series::label).containsExactly("a");

      ChartSettings both =
          new ChartSettings(
              alone.range(),
              alone.zone(),
              alone.theme(),
              alone.layout(),
              List.of(),
              null,
              List.of(),
              new OtherRun("b", other));
      assertThat(draw(workspace, both).panels().get(0).readings())
          .extracting(
              row -> row.series().label(),
              SeriesStatistic::statistic,
              row -> row.unit().format(row.values().at(Nanos.MINUTE)))
          .containsExactly(
              tuple("a", "sample", "100%"),
              tuple("a", "other run", "50%"),
              tuple("1 other", "sample", "0.1%"),
              tuple("1 other", "other run", "30%"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "INTERFACE_DOWN, eth0, false",
    "DISK_FULL, packets, false",
    "DISK_FULL, logs, true",
    "SUSPENDED, '', true"
  })
  void aLogIsHatchedOnlyForGapsThatConcernIt(Event.Kind kind, String subject, boolean hatched)
      throws IOException {
    Manifest manifest =
        Manifest.newBuilder().setZone("UTC").setMaxBytes(1_000_000).addLogPatterns("/a").build();
    RecordingWriter writer = RecordingWriter.create(folder.resolve("night"), manifest, Disk.PLAIN);
    try (LogWriter log = writer.newLog("/a")) {
      byte[] lines = "1970-01-01T00:00:00Z INFO a\n1970-01-01T00:01:40Z INFO a\n".getBytes(UTF_8);
      log.append(lines, lines.length, 100 * Nanos.SECOND);
    }
    writer.addEvent(
        Event.newBuilder()
            .setKind(kind)
            .setSubject(subject)
            .setEpochNs(20 * Nanos.SECOND)
            .setEndEpochNs(80 * Nanos.SECOND)
            .build());
    writer.finish();
    try (Workspace workspace = open(writer.folder())) {
      assertThat(DataGaps.notes(new LogPanel(), workspace))
          .filteredOn(note -> note.when().equals(seconds(20, 80)))
          .hasSize(hatched ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"PROCESS_RESTARTED, 1", "SOURCE_FAILED, 0"})
  void aRecordedLogThatIsQuietIsZeroUnlessItWasLost(Event.Kind kind, int readAfterwards)
      throws IOException {
    Manifest manifest =
        Manifest.newBuilder().setZone("UTC").setMaxBytes(1_000_000).addLogPatterns("/a").build();
    RecordingWriter writer = RecordingWriter.create(folder.resolve("night"), manifest, Disk.PLAIN);
    try (LogWriter log = writer.newLog("/a")) {
      byte[] lines = "1970-01-01T00:00:40Z INFO a\n1970-01-01T00:00:50Z INFO a\n".getBytes(UTF_8);
      log.append(lines, lines.length, 50 * Nanos.SECOND);
    }
    writer.addEvent(event(kind, 70));
    writer.addEvent(event(Event.Kind.STOPPED, 100));
    writer.finish();
    try (Workspace workspace = open(writer.folder())) {
      PlacedPanel logs = draw(workspace, showing(0, 100)).panels().get(0);
      assertThat(logs.readAt(10 * Nanos.SECOND, -1))
          .extracting(Readout::value)
          .containsExactly("0");
      assertThat(logs.readAt(90 * Nanos.SECOND, -1)).hasSize(readAfterwards);
    }
  }

  @Test
  void theAverageShrinksOnAShortRangeUnlessItWasChosen() throws IOException {
    Map<String, IntToDoubleFunction> threads = Map.of("a", second -> second / 10 == 6 ? 1 : 0);
    try (Workspace workspace = open(samples(folder.resolve("a.csv"), 0, 3600, threads))) {
      ChartSettings chosen = with(showing(50, 80), CpuView.DEFAULT.withWindow(15 * Nanos.SECOND));
      assertThat(cpuAt(workspace, showing(50, 80), 57, 65, 73)).containsExactly("0", "100%", "0");
      assertThat(cpuAt(workspace, chosen, 65)).containsExactly("66.7%");
      assertThat(cpuAt(workspace, showing(0, 180), 65)).containsExactly("66.7%");
    }
  }

  private static Event event(Event.Kind kind, int second) {
    long time = second * Nanos.SECOND;
    return Event.newBuilder().setKind(kind).setEpochNs(time).setEndEpochNs(time).build();
  }

  private static List<String> cpuAt(Workspace workspace, ChartSettings settings, int... seconds) {
    PlacedPanel cpu = draw(workspace, settings).panels().get(0);
    return IntStream.of(seconds)
        .mapToObj(at -> cpu.readAt(at * Nanos.SECOND, -1).get(0).value())
        .toList();
  }

  @Test
  void marksThatCollideGetLanesOfTheirOwn() {
    List<TimeMark> marks =
        Stream.of(seconds(10, 12), seconds(13, 60), seconds(70, 80), seconds(30, 40))
            .map(when -> new TimeMark(when, TimeMark.Kind.FINDING, "A label of some length", ""))
            .toList();
    TimeScale scale = TimeScale.of(seconds(0, 100), WIDTH, false);
    List<MarkLane> lanes =
        MarkLane.stacked(
            marks, TimeMark::label, scale, Rasters.measurer().getFontMetrics(Theme.FONT), 3);
    assertThat(lanes).hasSize(2);
    for (int i = 0; i < marks.size(); i++) {
      int start = scale.xOf(marks.get(i).when().start());
      assertThat(lanes.get(i == 1 ? 1 : 0).markAt(start)).contains(marks.get(i));
    }
  }

  @Test
  void aLineOfRepliesCrossesALullButNotAStall() {
    Values waits =
        new Values(new Grid(0, 10, 7), at -> at == 6 ? 28 : at % 3 == 0 ? 1 : Double.NaN);
    Values line = DistributionPanel.withoutStalls(waits.bridged(3), waits);
    assertThat(IntStream.range(0, 7).filter(at -> Double.isNaN(line.get(at))))
        .containsExactly(4, 5);
  }

  @Test
  void onlyValuesFarAboveNearlyAllOthersStandOut() {
    Values slowest =
        new Values(new Grid(0, 1, 40), at -> at == 7 ? 900 : at % 2 == 0 ? Double.NaN : at);
    assertThat(DistributionPanel.standingOut(slowest).sum()).isEqualTo(900);
  }

  @Test
  void aLayoutSurvivesAsTextAndWhatIsUnknownIsLeftOut() {
    TimelineLayout layout =
        TimelineLayout.DEFAULT
            .withOrder(List.of("logs", "cpu"))
            .with("memory", Presence.PINNED)
            .with(CpuView.DEFAULT.with(CpuView.Style.HEAT).withWindow(Nanos.MINUTE))
            .togglingHidden(SeriesId.thread("two  words\nand a line"))
            .highlighting(Set.of(SeriesId.server("[::1]:80")));
    assertThat(TimelineLayout.in(layout.store(Saved.EMPTY))).isEqualTo(layout);
    assertThat(LayoutText.read(List.of("style pie", "window_ns -1", "panel huge cpu", "glow", "")))
        .isEqualTo(TimelineLayout.DEFAULT);
  }

  private Workspace spinAndError() throws IOException {
    StringBuilder log = new StringBuilder();
    for (int second = 0; second <= 100; second++) {
      log.append(Instant.EPOCH.plusSeconds(second))
          .append(second == 60 ? " ERROR b\n" : " INFO a\n");
    }
    return open(
        samples(folder.resolve("a.csv"), 0, 100, Map.of("a", second -> second == 60 ? 1 : 0)),
        Files.writeString(folder.resolve("a.log"), log));
  }

  private Workspace twelveWorkers() throws IOException {
    Map<String, IntToDoubleFunction> threads = new HashMap<>();
    IntStream.range(0, 12).forEach(i -> threads.put("w-" + i, second -> 0.11 + i * 0.01));
    threads.put("late", second -> second >= 90 ? 1 : 0);
    return open(samples(folder.resolve("a.csv"), 0, 100, threads));
  }

  private static ChartSettings with(ChartSettings settings, CpuView view) {
    return settings.withLayout(TimelineLayout.DEFAULT.with(view));
  }

  private static TimelinePicture draw(Workspace workspace, ChartSettings settings) {
    return new TimelinePicture(workspace, settings, WIDTH, 400, 1);
  }

  private static List<Series> legend(Workspace workspace, ChartSettings settings) {
    return draw(workspace, settings).panels().get(0).series();
  }

  private static List<String> ids(Workspace workspace, TimelineLayout layout) {
    return draw(workspace, showing(0, 100).withLayout(layout)).panels().stream()
        .map(panel -> panel.choice().id())
        .toList();
  }

  private static Integer[] between(int first, int end) {
    return IntStream.range(first, end).boxed().toArray(Integer[]::new);
  }

  /** The columns of a plot that have a colour, at some share of the way down it. */
  private static List<Integer> columns(
      TimelinePicture picture, int index, double down, TimeRange shown, Predicate<Color> wanted) {
    PlacedPanel panel = picture.panels().get(index);
    BufferedImage image = new BufferedImage(WIDTH, panel.height(), BufferedImage.TYPE_INT_RGB);
    picture.paint(image.createGraphics(), panel, 0, shown);
    Rectangle plot = panel.plotArea();
    int y = plot.y + (int) (down * plot.height);
    return IntStream.range(0, plot.width)
        .filter(x -> wanted.test(new Color(image.getRGB(plot.x + x, y))))
        .boxed()
        .toList();
  }
}
