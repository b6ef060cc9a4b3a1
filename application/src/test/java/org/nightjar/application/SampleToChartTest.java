package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.swing.JComponent;
import javax.swing.JTable;
import javax.swing.UIManager;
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
    desktop.finish();
  }

  private static BufferedImage export(RunningDesktop desktop, Path file) throws IOException {
    desktop.click("Export Chart");
    desktop.choose(file);
    desktop.awaitText("word", "Chart written to " + Pattern.quote(file.toString()));
    return ImageIO.read(file.toFile());
  }
}
