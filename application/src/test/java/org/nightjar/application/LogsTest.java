package org.nightjar.application;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Frame;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.table.TableColumn;
import org.assertj.swing.core.MouseButton;
import org.assertj.swing.edt.GuiActionRunner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Working with logs, in a desktop that starts from the settings of the first release. */
class LogsTest {
  private static final String SHOP =
      """
      2025-03-01 10:00:01 INFO [web-1] shop.Orders - order 1 placed took=12ms
      2025-03-01 10:00:02 DEBUG [health] shop.Health - ping ok
      2025-03-01 10:00:03 ERROR [web-2] shop.Pay - payment failed
      \tat shop.Pay.charge(Pay.java:7)
      2025-03-01 10:00:04 INFO [web-1] shop.Orders - order 2 placed took=950ms
      2025-03-01 10:00:05 DEBUG [health] shop.Health - ping ok
      2025-03-01 10:00:06 ERROR [web-1] shop.Stock - out of stock
      2025-03-01 10:00:07 DEBUG [health] shop.Health - ping ok
      """;

  @TempDir static Path folder;
  private static RunningDesktop desktop;

  @BeforeAll
  static void startFromStoredSettings() throws Exception {
    Files.writeString(folder.resolve("kept.log"), "25/01/03 10:00:00 INFO remembered\n");
    Path home = Files.createTempDirectory(RunningDesktop.PRODUCT.getParent(), "user-");
    Path settings = home.resolve("settings");
    Path stored = Path.of(LogsTest.class.getResource("/settings-1").toURI());
    try (Stream<Path> files = Files.walk(stored)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = settings.resolve(stored.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(
            copy,
            Files.readString(file)
                .replace("FOLDER", folder.toString())
                .replace("SETTINGS", settings.toString()));
      }
    }
    desktop = new RunningDesktop(home);
    desktop.awaitTitle("kept.log — Nightjar");
    desktop.awaitCell("Logs", 0, "Time", "01:00:01.500");
    desktop.awaitText("range", "2025-03-01 .*");
  }

  @AfterAll
  static void finish() throws IOException {
    desktop.finish();
  }

  private static Path open(String name, String text) throws IOException {
    return open(Files.writeString(folder.resolve(name), text));
  }

  private static Path open(Path file) {
    desktop.menu("File", "Open…");
    desktop.choose(file);
    desktop.awaitTitle(file.getFileName() + " — Nightjar");
    return file;
  }

  /** Without a window manager, a window that has shown a dialog gets keys only when shown anew. */
  private static void takeKeyboard() {
    Frame window = desktop.window.target();
    GuiActionRunner.execute(
        () -> {
          window.setVisible(false);
          window.setVisible(true);
        });
    desktop.await(window::isFocused, focused -> focused);
  }

  private static void press(int modifier, int key) {
    desktop.robot.pressKeyWhileRunning(modifier, () -> desktop.robot.pressAndReleaseKey(key));
  }

  private static void type(String name, String text) {
    JTextField field = desktop.find(name, JTextField.class);
    GuiActionRunner.execute(() -> field.setText(text));
  }

  private static void awaitCount(String count) {
    desktop.awaitText("Logs.count", count + " log records");
  }

  private static void clickRow(String name, int row, MouseButton button) {
    JTable table = desktop.find(name, JTable.class);
    desktop.await(() -> table.getValueAt(row, 0).toString(), text -> !text.isEmpty());
    desktop.robot.click(table, table.getCellRect(row, 1, false).getLocation(), button, 1);
  }

  private static void awaitPixel(String name, IntPredicate wanted) {
    JComponent component = desktop.find(name, JComponent.class);
    desktop.await(
        () -> {
          int width = component.getWidth();
          BufferedImage image =
              new BufferedImage(width, component.getHeight(), BufferedImage.TYPE_INT_RGB);
          component.paint(image.createGraphics());
          return Arrays.stream(image.getRGB(0, 0, width, image.getHeight(), null, 0, width))
              .anyMatch(rgb -> wanted.test(rgb & 0xffffff));
        },
        found -> found);
  }

  private static void awaitClipboard(String text) {
    desktop.await(
        () -> Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor),
        text::equals);
  }

  @Test
  void aSearchIsHighlightedShownInContextAndSteppedThrough() throws IOException {
    open("search.log", SHOP);
    takeKeyboard();
    clickRow("Logs", 0, MouseButton.LEFT_BUTTON);
    press(KeyEvent.VK_CONTROL, KeyEvent.VK_F);
    desktop.await(desktop.find("search", JTextField.class)::hasFocus, focused -> focused);
    desktop.robot.enterText("placed");
    awaitCount("2 of 7");
    awaitPixel(
        "Logs",
        rgb ->
            new Color(rgb).getRed() == 255
                && new Color(rgb).getGreen() > 220
                && new Color(rgb).getBlue() < 170);

    clickRow("Logs", 1, MouseButton.LEFT_BUTTON);
    desktop.robot.pressAndReleaseKey(KeyEvent.VK_ENTER);
    awaitCount("7 of 7");
    desktop.awaitText("record.title", "Line 5 of .*");
    press(KeyEvent.VK_SHIFT, KeyEvent.VK_F3);
    desktop.awaitText("record.title", "Line 1 of .*");
    desktop.click("nextMatch");
    desktop.awaitText("record.title", "Line 5 of .*");
    desktop.click("context");

    desktop.click("regex");
    type("search", "a(?=b)");
    desktop.awaitText("searchProblem", ".*has no lookahead.*");
    type("search", "java:\\d");
    awaitCount("1 of 7");
    desktop.awaitText("record", ".*payment failed\n\tat shop.*");
    JTextArea record = desktop.find("record", JTextArea.class);
    desktop.await(
        () ->
            record.getText().substring(record.getHighlighter().getHighlights()[0].getStartOffset()),
        "java:7)"::equals);
  }

  @Test
  void errorsAreColouredSteppedThroughAndCopied() throws IOException {
    open("errors.log", SHOP);
    takeKeyboard();
    clickRow("Logs", 0, MouseButton.LEFT_BUTTON);
    JTable table = desktop.find("Logs", JTable.class);
    Color error =
        GuiActionRunner.execute(
            () -> table.prepareRenderer(table.getCellRenderer(2, 0), 2, 0).getForeground());
    assertThat(error.getRed()).isGreaterThan(2 * error.getGreen());
    for (int line : List.of(3, 7, 3)) {
      desktop.robot.pressAndReleaseKey(KeyEvent.VK_F2);
      desktop.awaitText("record.title", "Line " + line + " of .*");
    }
    clickRow("Logs", 2, MouseButton.RIGHT_BUTTON);
    desktop.pick("Copy as Logged");
    awaitClipboard(
        "2025-03-01 10:00:03 ERROR [web-2] shop.Pay - payment failed\n\tat shop.Pay.charge(Pay.java:7)\n");
    desktop.click("previousError");
    desktop.awaitText("record.title", "Line 7 of .*");
    press(KeyEvent.VK_CONTROL, KeyEvent.VK_C);
    awaitClipboard("2025-03-01 10:00:06.000\tERROR\tweb-1\tout of stock\n");
  }

  @Test
  void aStepToAnErrorWaitsForTheIndexToReachIt() throws IOException {
    int lines = 2_000_000;
    open(
        "long.log",
        "2025-03-01 10:00:01 INFO ok\n".repeat(lines) + "2025-03-01 10:00:02 ERROR lost\n");
    JButton next = desktop.find("nextError", JButton.class);
    GuiActionRunner.execute(() -> next.doClick(0));
    desktop.awaitText("record.title", "Line 2,?000,?001 of .*");
  }

  @Test
  void recordsAreKeptAndHiddenByTheirFields() throws IOException {
    open("fields.log", SHOP);
    clickRow("Logs", 1, MouseButton.RIGHT_BUTTON);
    desktop.pick("Hide", "thread: health");
    awaitCount("4 of 7");
    desktop.click("addRule");
    JComboBox<?> field = desktop.find("field", JComboBox.class);
    JComboBox<?> operator = desktop.find("operator", JComboBox.class);
    GuiActionRunner.execute(
        () -> {
          field.setSelectedItem("took");
          operator.setSelectedIndex(operator.getItemCount() - 1);
        });
    type("value", "soon");
    desktop.answer("OK");
    desktop.awaitText("hint", "'soon' is not a number.*");
    type("value", "0.5s");
    desktop.answer("OK");
    awaitCount("1 of 7");
    desktop.awaitText("record.title", "Line 5 of .*");
    clickRow("recordFields", 0, MouseButton.RIGHT_BUTTON);
    desktop.pick("Show as a Column");
    desktop.awaitCell("Logs", 0, "took", "950ms");
    desktop.click("Logs.clear");
    awaitCount("7");
  }

  @Test
  void aPatternIsHiddenShownAndCharted() throws IOException {
    open("patterns.log", SHOP);
    desktop.window.tabbedPane("tables").selectTab("Patterns");
    desktop.awaitCell("Patterns", 0, "Pattern", "ping ok");
    desktop.awaitCell("Patterns", 0, "Count", "3");
    desktop.click("hidePattern");
    desktop.window.tabbedPane("tables").selectTab("Logs");
    awaitCount("4 of 7");
    desktop.click("chip");
    awaitCount("7");

    desktop.window.tabbedPane("tables").selectTab("Patterns");
    desktop.awaitCell("Patterns", 1, "Pattern", "order <\\*> placed took=<\\*>ms");
    clickRow("Patterns", 1, MouseButton.RIGHT_BUTTON);
    desktop.pick("Chart a Number", "took=12ms");
    desktop.awaitText("word", "Records with a number for took: 2.");
    awaitPixel("timeline", rgb -> rgb == 0x4b2c85);
    desktop.click("showPattern");
    awaitCount("2 of 7");
  }

  @Test
  void aChangeOfZoneKeepsTheFiltersAndAChartOfNothingGoes() throws IOException {
    open("zoned.log", SHOP);
    clickRow("Logs", 1, MouseButton.RIGHT_BUTTON);
    desktop.pick("Hide", "thread: health");
    type("search", "placed");
    awaitCount("2 of 7");
    desktop.click("zone");
    type("zones.search", "+09:00");
    desktop.answer("OK");
    desktop.awaitCell("Logs", 0, "Time", "01:00:01.000");
    awaitCount("2 of 7");
    desktop.click("chip");

    desktop.click("addNumber");
    JComboBox<?> number = desktop.find("number", JComboBox.class);
    GuiActionRunner.execute(() -> number.setSelectedItem("size=(\\d+)"));
    desktop.answer("OK");
    desktop.awaitText("word", "No number for .*");
    desktop.await(() -> RunningDesktop.showing("chip", JButton.class), Optional::isEmpty);
  }

  @Test
  void aKeyStaysTextInAHeading() throws IOException {
    open("keys.log", "{\"time\":\"2025-03-01T10:00:00Z\",\"msg\":\"hi\",\"<html><b>key\":1}\n");
    desktop.awaitCell("Logs", 0, "Message", "hi");
    desktop.click("columns");
    desktop.pick("<html><b>key");
    desktop.awaitCell("Logs", 0, "<html><b>key", "1");
    JTable table = desktop.find("Logs", JTable.class);
    TableColumn column = table.getColumn("<html><b>key");
    JLabel heading =
        GuiActionRunner.execute(
            () ->
                (JLabel)
                    column
                        .getHeaderRenderer()
                        .getTableCellRendererComponent(
                            table, column.getHeaderValue(), false, false, -1, 0));
    assertThat(heading.getClientProperty("html")).isNull();
  }

  @Test
  void aGrowingFileIsFollowed() throws IOException {
    Path file = open("growing.log", SHOP.repeat(20));
    desktop.click("follow");
    Files.writeString(file, "2025-03-01 10:00:08 INFO [main] shop.Main - news\n", APPEND);
    desktop.awaitCell("Logs", -1, "Message", "news");
    awaitCount("141");
  }

  @Test
  void aTimeFormatIsPreviewedAndRemembered() throws IOException {
    Path file = open("odd.log", "03/04/2025 10:00:00 INFO spring\n");
    desktop.click("chooseTimeFormat");
    type("timeFormat", "yyyy.MM.dd HH:mm");
    desktop.awaitText("verdict", "No time was found .*");
    for (String order : List.of("MM/dd", "dd/MM")) {
      type("timeFormat", order + "/yyyy HH:mm:ss");
      desktop.awaitText(
          "preview", "2025-" + (order.equals("MM/dd") ? "03-04" : "04-03") + " 10:00:00.000 .*");
    }
    type("timeFormat", "dd/MM/yyyy mm:HH:ss");
    desktop.awaitText("preview", "2025-04-03 00:10:00.000 .*");
    desktop.answer("Apply");
    desktop.awaitCell("Logs", 0, "Time", "00:10:00.000");
    open("between.log", SHOP);
    open("odd.log.1", "02/04/2025 20:00:00 INFO rotated\n");
    desktop.awaitCell("Logs", 0, "Time", "00:20:00.000");
    open(file);
    desktop.awaitCell("Logs", 0, "Time", "00:10:00.000");

    Files.writeString(file, SHOP);
    desktop.menu("File", "Open…");
    desktop.choose(file);
    desktop.awaitText("message", ".* no longer fits.*");
    desktop.answer("OK");
    awaitCount("7");
  }

  @Test
  void aLongSearchShowsItsFirstHitsAndCanBeStopped() throws IOException {
    Path file = folder.resolve("long.log");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < 2_000_000; i++) {
        out.write("2025-03-01 10:00:00 INFO n=" + i + "\n");
      }
    }
    open(file);
    awaitCount("2,000,000");
    desktop.click("regex");
    JLabel count = desktop.find("Logs.count", JLabel.class);
    AtomicBoolean clicked = new AtomicBoolean();
    // Queued as the first hits show, so that the search cannot end before it.
    count.addPropertyChangeListener(
        "text",
        event -> {
          if (count.getText().contains("searching") && !clicked.getAndSet(true)) {
            SwingUtilities.invokeLater(
                () -> RunningDesktop.showing("Logs.stop", JButton.class).orElseThrow().doClick(0));
          }
        });
    type("search", "(?s)\\d{6}");
    desktop.awaitText("Logs.count", "[\\d,]+ of 2,000,000 log records, stopped at \\d+%");
    desktop.awaitCell("Logs", 0, "Message", "n=100000");
    desktop.click("Logs.stop");
    awaitCount("1,900,000 of 2,000,000");
    desktop.await(() -> RunningDesktop.showing("Logs.stop", JButton.class), Optional::isEmpty);
  }
}
