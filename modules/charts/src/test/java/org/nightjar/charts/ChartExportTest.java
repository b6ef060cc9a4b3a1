package org.nightjar.charts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nightjar.charts.Inputs.open;
import static org.nightjar.charts.Inputs.samples;
import static org.nightjar.charts.Inputs.seconds;
import static org.nightjar.charts.Inputs.showing;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.charts.ChartExport.Size;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import org.w3c.dom.Document;

class ChartExportTest {
  private static final String MARKUP = "</text><script>&\"x";
  private static final List<String> NAMES = List.of(MARKUP, "поток-fi", "注文処理", "=1+1");
  private static final Size USUAL = new Size(1200, 0, 1);
  private static final ChartSettings MARKED =
      showing(0, 100)
          .withMarks(
              List.of(
                  new TimeMark(
                      seconds(40, 50), TimeMark.Kind.FINDING, "Spin", "It spun\0 \uffff\ud800.")));

  private final Path folder;
  private final Workspace workspace;

  ChartExportTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    this.workspace =
        open(
            samples(
                folder.resolve("in.csv"),
                0,
                100,
                Map.of(
                    NAMES.get(0), second -> 0.4,
                    NAMES.get(1), second -> 0.3,
                    NAMES.get(2), second -> 0.2,
                    NAMES.get(3), second -> second == 50 ? 1 : 0)));
  }

  @AfterEach
  void close() {
    workspace.close();
  }

  private Path write(String name, ChartSettings settings, Size size) {
    ChartExport.write(
        workspace, settings, "Night ✓", size, folder.resolve(name), Cancellation.NEVER);
    return folder.resolve(name);
  }

  private static void assertTellsAll(String text) {
    assertThat(text)
        .contains(NAMES)
        .contains("Night ✓", "UTC", "% of a core", "00:00:40 – 00:00:50: It spun\\x00");
  }

  @Test
  void anSvgIsValidAndKeepsAnyNameAsText() throws Exception {
    Document svg =
        DocumentBuilderFactory.newDefaultNSInstance()
            .newDocumentBuilder()
            .parse(write("a.svg", MARKED, USUAL).toFile());
    assertThat(svg.getDocumentElement().getNamespaceURI()).isEqualTo("http://www.w3.org/2000/svg");
    assertThat(svg.getElementsByTagName("script").getLength()).isZero();
    assertTellsAll(svg.getDocumentElement().getTextContent());
  }

  @Test
  void aPdfHasRealTextInAnyScript() throws IOException {
    try (PDDocument pdf = Loader.loadPDF(write("a.pdf", MARKED, USUAL).toFile())) {
      assertTellsAll(new PDFTextStripper().getText(pdf));
    }
  }

  @Test
  void anEmptyPanelHasNoScale() throws IOException {
    String lines = "1970-01-01T00:00:00Z INFO a\n1970-01-01T00:01:40Z INFO b\n";
    try (Workspace both =
        open(folder.resolve("in.csv"), Files.writeString(folder.resolve("a.log"), lines))) {
      assertThat(ChartExport.inlineSvg(both, showing(0, 30), 900, "a")).contains(">2<");
      assertThat(ChartExport.inlineSvg(both, showing(10, 30), 900, "a"))
          .contains("no log records")
          .doesNotContain(">2<");
    }
  }

  @Test
  void chartsInOnePageShareNoId() {
    String page =
        ChartExport.inlineSvg(workspace, MARKED, 900, "a")
            + ChartExport.inlineSvg(workspace, MARKED, 900, "b");
    assertThat(Pattern.compile(" id=\"[^\"]*").matcher(page).results().map(id -> id.group()))
        .isNotEmpty()
        .doesNotHaveDuplicates();
    assertThat(page).startsWith("<svg ").contains("viewBox=\"0 0 900 ").hasSizeLessThan(40_000);
  }

  @Test
  void aTallHeatMapLeavesItsCaptionsWhole() throws IOException {
    Map<String, IntToDoubleFunction> threads = new HashMap<>();
    IntStream.range(0, 20).forEach(i -> threads.put("w-" + i, second -> 0.1));
    ChartSettings heat =
        MARKED.withLayout(TimelineLayout.DEFAULT.with(CpuView.DEFAULT.with(CpuView.Style.HEAT)));
    Path file = folder.resolve("heat.png");
    try (Workspace many = open(samples(folder.resolve("many.csv"), 0, 100, threads))) {
      ChartExport.write(many, heat, "Night", USUAL, file, Cancellation.NEVER);
    }
    BufferedImage image = ImageIO.read(file.toFile());
    int width = image.getWidth();
    assertThat(image.getRGB(0, image.getHeight() - 6, width, 6, null, 0, width))
        .containsOnly(Theme.LIGHT.background().getRGB());
  }

  @Test
  void aPngHasTheSizeAndScaleThatWereAskedFor() throws IOException {
    BufferedImage image = ImageIO.read(write("a.PNG", MARKED, new Size(600, 333, 3)).toFile());
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(1800, 999);
  }

  @Test
  void theCsvHasTheNumbersAndNoFormula() throws IOException {
    assertThat(Files.readAllLines(write("a.csv", MARKED, USUAL)))
        .startsWith("time,epoch_ns,duration_ns,panel,series,statistic,value,unit")
        .anyMatch(row -> row.endsWith(",50000000000,200000000,Thread CPU,'=1+1,sample,100,%"))
        .anyMatch(row -> row.endsWith(",0,200000000,Thread CPU,注文処理,average,20,%"));
  }

  @Test
  void theAutumnChangeOfClocksIsToldAndASilentRangeIsRefused() throws IOException {
    String lines = "2025-10-26T00:10:00Z INFO a\n2025-10-26T01:50:00Z INFO b\n";
    try (Workspace log = open(Files.writeString(folder.resolve("a.log"), lines))) {
      TimeRange all = log.extent().orElseThrow();
      ZoneId berlin = ZoneId.of("Europe/Berlin");
      assertThat(ChartExport.inlineSvg(log, new ChartSettings(all, berlin, Theme.LIGHT), 900, "a"))
          .contains("Europe/Berlin, UTC+2, then UTC+1", "Clocks go back 1 h");
      assertThat(ClockChanges.suffix(all.start(), berlin)).isEqualTo(" UTC+2");
      assertThat(ClockChanges.suffix(all.end() + Nanos.HOUR, berlin)).isEmpty();

      TimeRange silent = new TimeRange(all.start() + Nanos.MINUTE, all.start() + Nanos.HOUR);
      ChartSettings blank = new ChartSettings(silent, berlin, Theme.LIGHT);
      assertThatThrownBy(() -> ChartExport.inlineSvg(log, blank, 900, "a"))
          .hasMessage("There is nothing to draw in that range: no log records.");
    }
  }

  @Test
  void aFailureSaysWhyAndHarmsNoFile() throws IOException {
    Path old = Files.writeString(folder.resolve("old.png"), "old");
    ChartSettings nothing =
        MARKED.withLayout(TimelineLayout.DEFAULT.with("cpu", TimelineLayout.Presence.HIDDEN));
    assertThatThrownBy(() -> write("old.png", showing(200, 300), USUAL))
        .hasMessageContaining("nothing to draw in that range; the input covers 1970-01-01");
    assertThatThrownBy(() -> write("old.png", nothing, USUAL)).hasMessageContaining("no panel");
    assertThatThrownBy(() -> write("old.png", MARKED, new Size(1200, 0, 100)))
        .hasMessageContaining("megapixels");
    assertThatThrownBy(() -> write("in.csv", MARKED, USUAL))
        .hasMessageContaining("one of the inputs");
    assertThatThrownBy(() -> write("new.jpg", MARKED, USUAL)).hasMessageContaining(".svg");
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "old.png");
  }
}
