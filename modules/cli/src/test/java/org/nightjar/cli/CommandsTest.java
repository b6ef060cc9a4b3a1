package org.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.charts.CpuView;
import org.nightjar.charts.TimelineLayout;
import org.nightjar.engine.saved.Bookmark;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.saved.WorkspaceFile;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

class CommandsTest {

  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(
        folder.resolve("a.log"),
        "2025-03-01 22:00:00 [main] INFO one\n2025-03-02 03:10:00 [db] ERROR three\n");
    Files.writeString(folder.resolve("b.log"), "2025-03-02 01:00:00 [main] WARN two\n");
    Files.writeString(
        folder.resolve("cpu.csv"),
        "time,pid,tid,name,cpu_ns\n2025-03-01T22:00:00Z,1,1,idle,0\n2025-03-01T22:00:00Z,1,2,busy,0\n2025-03-01T22:00:02Z,1,1,idle,0\n2025-03-01T22:00:02Z,1,2,busy,500000000\n");
    Files.writeString(folder.resolve("empty"), "");
    Files.writeString(folder.resolve("prose.txt"), "01/02/2025 10:00:00 \u001b[2J hello\n");
    Files.writeString(folder.resolve("lines.json"), "{\"time\":\"2025-03-01T22:00:00Z\"}\n");
    Files.write(folder.resolve("cut.gz"), new byte[] {0x1f, (byte) 0x8b, 8});
    Files.write(folder.resolve("binary"), new byte[] {1, 0, 2, 0, 3});
  }

  @Test
  void anExportSplitsByTheHourInTheFormatOfItsName() throws IOException {
    assertThat(run("logs @*.log -e time -e message --split-by-hour -o @part.csv").status())
        .isZero();
    assertThat(folder.resolve("part-2025-03-02T01Z.csv")).content().contains("two").hasLineCount(2);
    assertThat(run("logs @*.log --split-by-hour -o @part.parquet").status()).isZero();
    for (String hour : List.of("01T22", "02T01", "02T03")) {
      assertThat(Files.readAllBytes(folder.resolve("part-2025-03-" + hour + "Z.parquet")))
          .startsWith("PAR1".getBytes(UTF_8))
          .endsWith("PAR1".getBytes(UTF_8));
    }
  }

  @Test
  void aFolderStandsForTheFilesInItThatCanBeRead() {
    Result result = run("logs @ --level warn -e message --format tsv");
    assertThat(result.out()).isEqualTo("two\nthree\n");
    assertThat(result.err()).contains("binary is not a pcap");
  }

  /** "@" in a word stands for the folder of inputs. */
  private Result run(String words) {

    String[] arguments =
        Stream.of((words + " --zone UTC").split(" ", -1))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    return Result.of(arguments);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      logs @*.log -e message                                    ¦ one two three
      logs @*.log -e message --level warning                    ¦ two three
      logs @*.log -e message --thread main                      ¦ one two
      logs @*.log -e message --since +1h --until 03:10          ¦ two
      logs @*.log -e message --shift b.log=+3h                  ¦ one three two
      logs @*.log --count                                       ¦ 3
      logs @b.log -e time --display-zone Asia/Tokyo             ¦ 2025-03-02T10:00:00.000+09:00
      threads @cpu.csv -e name                                  ¦ busy idle
      threads @cpu.csv --top 1 --series -e cpu_pct              ¦ 25.000
      """)
  void printsWhatWasAsked(String words, String lines) {
    assertThat(run(words + " --format tsv"))
        .isEqualTo(new Result(0, lines.replace(' ', '\n') + "\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
      logs @missing.log                          ¦ 1 ¦ no such file
      logs @*.none                               ¦ 1 ¦ No file matches
      logs @empty                                ¦ 1 ¦ is empty
      logs @prose.txt --time-format yyyy-MM-dd   ¦ 2 ¦ which starts with '01/02/2025 10:00:00 \\x1b[2J
      logs @lines.json --time-format qq:mm       ¦ 2 ¦ has the letter q
      packets @binary                            ¦ 1 ¦ is not a pcap
      packets @a.log                             ¦ 1 ¦ no packets in a.log, only log records
      logs @a.log -o @no/out.csv                 ¦ 1 ¦ its folder does not exist
      chart @a.log -o @c.png --since 2026-01-01  ¦ 1 ¦ the input covers 2025-03-01 22:00:00
      logs @a.log -o @a.log                      ¦ 2 ¦ is one of the inputs
      logs @a.log -o @out.xlsx                   ¦ 2 ¦ say what to write with --format
      logs @cut.gz                               ¦ 1 ¦ is cut off
      logs @a.log -e lvl                         ¦ 2 ¦ the fields are time
      logs @a.log --level loud                   ¦ 2 ¦ 'loud' is not a level
      logs @a.log --since yesterday              ¦ 2 ¦ 'yesterday' is not a time
      logs @a.log --since +2h --until +1h        ¦ 2 ¦ is not before
      logs @a.log --zone Mars/Olympus            ¦ 2 ¦ is not a time zone
      logs @a.log --zone c.log=UTC               ¦ 2 ¦ no input's path ends in that
      logs @a.log --year 99999                   ¦ 2 ¦ --year takes
      logs @a.log --levle error                  ¦ 2 ¦ Did you mean --level?
      threads @cpu.csv --window 0s               ¦ 2 ¦ at least 1ms
      chart @a.log -o @c.gif                     ¦ 2 ¦ ends in .png
      chart @a.log -o @c.png --scale 100         ¦ 2 ¦ 200 megapixels
      """)
  void aFailureIsOneSentenceAndAStatus(String words, int status, String cause) {
    Result result = run(words);
    assertThat(result.err()).contains(cause).startsWith("nightjar: ").hasLineCount(1);
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void theOutputsEndingChoosesItsFormat() {
    assertThat(run("logs @b.log -e level -e line -o @out.csv").status()).isZero();
    assertThat(folder.resolve("out.csv")).hasContent("level,line\nWARN,1\n");
  }

  @Test
  void aChartOfAWorkspaceFileHasItsLayoutAndBookmarksUnlessToldOtherwise() {
    long start = Nanos.of(Instant.parse("2025-03-01T22:00:00Z"));
    Saved state =
        Bookmark.store(
            List.of(new Bookmark(new TimeRange(start, start + Nanos.SECOND), "deployed")),
            TimelineLayout.DEFAULT
                .with(CpuView.DEFAULT.with(CpuView.Style.STACK))
                .store(Saved.EMPTY));
    WorkspaceFile.write(
        new Setup(List.of(folder.resolve("cpu.csv")), ReadOptions.DEFAULT, state),
        folder.resolve("w.nightjar"));

    assertThat(run("chart @w.nightjar -o @saved.svg").err()).isEmpty();
    assertThat(run("chart @w.nightjar -o @lines.svg --style lines").err()).isEmpty();

    assertThat(folder.resolve("saved.svg")).content().contains("deployed", "stacked");
    assertThat(folder.resolve("lines.svg"))
        .content()
        .contains("deployed")
        .doesNotContain("stacked");
  }

  @Test
  void aChartAgainstAnotherRunTakesAZoneThatOnlyTheFirstNeeds() {
    assertThat(run("chart @a.log --zone a.log=Asia/Tokyo --against @b.log -o @c.svg").err())
        .isEmpty();
    assertThat(folder.resolve("c.svg")).content().contains("dashed: b.log", "other run");
  }

  @Test
  void aChartTellsOfChoicesThatWouldDoNothing() {
    assertThat(run("chart @cpu.csv --panels cpu,memory -o @c.csv").err())
        .contains("nothing for the panel 'memory'");
    assertThat(run("chart @cpu.csv --pools --hide w-3 -o @c.csv").err())
        .contains("only whole ones");
  }

  @Test
  void aChartHasTheSizeAskedForAndWarnsOfInputsThatLieApart() throws IOException {
    Result result = run("chart @b.log @cpu.csv -o @c.png --size 800x300 --scale 1.5");
    assertThat(result.err()).contains("b.log begins 3 h after cpu.csv", "--zone");
    BufferedImage chart = ImageIO.read(folder.resolve("c.png").toFile());
    assertThat(List.of(chart.getWidth(), chart.getHeight())).containsExactly(1200, 450);
  }
}
