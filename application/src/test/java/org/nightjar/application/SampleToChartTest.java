package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Image;
import java.awt.Point;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.swing.JComponent;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.UIManager;
import org.assertj.swing.edt.GuiActionRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A first start, from the sample to an exported chart. */
class SampleToChartTest {
  @Test
  void theSampleOpensNarrowsAndExports(@TempDir Path folder) throws Exception {
    RunningDesktop desktop = new RunningDesktop();
    desktop.awaitTitle("shop-incident (sample) — Nightjar");
    desktop.awaitCell("Threads", 0, "Thread", "cache-refresher");
    assertThat(Double.parseDouble(desktop.awaitCell("Threads", 0, "Mean %", ".+"))).isLessThan(30);
    desktop.awaitText("loading", "");

    // The incident is in the middle of the recording.
    JComponent timeline = desktop.find("timeline", JComponent.class);
    int middle = (84 + timeline.getWidth() - 18) / 2;
    desktop.drag(timeline, new Point(middle - 25, 80), timeline, new Point(middle + 25, 80));
    desktop.awaitText("range", "Selected .*");
    desktop.awaitCell("Threads", 0, "Mean %", "([6-9]\\d|100)\\..");

    desktop.window.tabbedPane("tables").selectTab("Logs");
    desktop.awaitText("Logs.count", "\\d{3} of \\d,\\d{3} log records");
    desktop.window.comboBox("level").selectItem("Errors and worse");
    desktop.awaitCell("Logs", 0, "Level", "ERROR");
    desktop.awaitText("record", ".* ERROR c.e.shop.*");

    desktop.window.tabbedPane("tables").selectTab("Packets");
    desktop.awaitText("Packets.count", "[\\d,]{3,5} of \\d\\d,\\d{3} packets");
    desktop.awaitCell("Packets", 0, "Source", "10\\..*");

    desktop.click("clearSelection");
    String total = desktop.awaitText("Packets.count", "[\\d,]+ packets").replaceAll("\\D", "");
    desktop.robot.click(desktop.find("Packets", JTable.class));
    desktop.robot.pressAndReleaseKey(KeyEvent.VK_END);
    desktop.awaitCell("Packets", -1, "No.", total);

    BufferedImage light = export(desktop, folder.resolve("light.png"));
    assertThat(light.getRGB(0, 0)).isEqualTo(Color.WHITE.getRGB());
    Set<Integer> colours =
        Arrays.stream(
                light.getRGB(0, 0, light.getWidth(), light.getHeight(), null, 0, light.getWidth()))
            .map(rgb -> rgb & 0xffffff)
            .distinct()
            .boxed()
            .collect(Collectors.toSet());
    assertThat(colours)
        .as("the busiest thread, errors and traffic")
        .contains(0xd55e00, 0xcf2e2e, 0x4cbb9d);

    desktop.menu("View", "Switch Light and Dark");
    desktop.await(() -> UIManager.getBoolean("laf.dark"), dark -> dark);
    assertThat(new Color(export(desktop, folder.resolve("dark.png")).getRGB(0, 0)).getGreen())
        .isLessThan(64);
    navigate(desktop, timeline);
    arrangeAndExport(desktop, timeline, folder.resolve("chart.svg"));
    desktop.finish();
  }

  private static void navigate(RunningDesktop desktop, JComponent timeline) {
    JTextField goTo = desktop.find("goTo", JTextField.class);
    for (String typed : List.of("+1m-+2m", "+70s")) {
      GuiActionRunner.execute(
          () -> {
            goTo.setText(typed);
            goTo.postActionEvent();
          });
    }
    desktop.awaitText("range", "Selected .*\\(1 s\\).*");
    desktop.click("clearSelection");
    desktop.awaitText("range", "(?!Selected).*\\(10 s\\).*");
    desktop.robot.rotateMouseWheel(timeline, -1);
    desktop.awaitText("range", ".*\\(8 s\\).*");
    desktop.click("Show All");
    desktop.awaitText("range", ".*\\(3 min.*");
  }

  private static void arrangeAndExport(RunningDesktop desktop, JComponent timeline, Path svg)
      throws Exception {
    desktop.click("timelineCPU");
    desktop.pick("Pools");
    desktop.click("timelineTracks");
    desktop.pick("Traffic");
    write(desktop, svg);
    assertThat(svg).content().contains("http-worker-*", "Reply time").doesNotContain("Traffic");

    desktop.menu("File", "Copy Chart");
    desktop.awaitText("word", "Chart copied.*");
    Image copied =
        (Image) Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.imageFlavor);
    assertThat(copied.getWidth(null)).isEqualTo(1600);

    // A picture that is still on its way would be counted, so a drag may need a second try.
    for (int tries = 1; !selectsWithoutRedrawing(desktop, timeline); tries++) {
      assertThat(tries).as("drags that redrew the plots").isLessThan(3);
    }
  }

  private static boolean selectsWithoutRedrawing(RunningDesktop desktop, JComponent timeline) {
    Object before = desktop.await(() -> timeline.getClientProperty("pictures"), Objects::nonNull);
    desktop.drag(timeline, new Point(150, 80), timeline, new Point(250, 80));
    desktop.awaitText("range", "Selected .*");
    desktop.click("clearSelection");
    return before.equals(GuiActionRunner.execute(() -> timeline.getClientProperty("pictures")));
  }

  private static void write(RunningDesktop desktop, Path file) {
    desktop.click("Export Chart");
    desktop.choose(file);
    desktop.awaitText("word", "Chart written to " + Pattern.quote(file.toString()));
  }

  private static BufferedImage export(RunningDesktop desktop, Path file) throws IOException {
    write(desktop, file);
    return ImageIO.read(file.toFile());
  }
}
