package org.nightjar.application;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JTextField;
import javax.swing.JWindow;
import javax.swing.TransferHandler;
import org.assertj.swing.edt.GuiActionRunner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every way of opening, and what bad input does. */
class OpeningTest {
  @TempDir static Path folder;
  private static RunningDesktop desktop;

  @BeforeAll
  static void startWithAFile() throws Exception {
    desktop = new RunningDesktop(log("<html>first.log", "<html><b>one").toString());
    desktop.awaitTitle(" <html>first.log — Nightjar");
    desktop.awaitCell("Logs", 0, "Message", "<html><b>one");
  }

  @AfterAll
  static void finish() throws IOException {
    desktop.finish();
  }

  private static Path log(String name, String message) throws IOException {
    return Files.writeString(folder.resolve(name), "2025-03-01 10:00:00 INFO " + message + "\n");
  }

  private static void open(Path file) {
    desktop.menu("File", "Open…");
    desktop.choose(file);
  }

  @Test
  void aDropOpensAWorkspaceAndOnTheSourcesJoinsIt() throws IOException {
    drop(log("dropped.log", "two"), "timeline");
    desktop.awaitTitle("dropped.log — Nightjar");
    drop(log("joined.log", "three"), "sources");
    desktop.awaitTitle("dropped.log and 1 more — Nightjar");
    desktop.awaitCell("Logs", 1, "Message", "three");
  }

  private static void drop(Path file, String target) {
    JComponent onto = desktop.find(target, JComponent.class);
    JWindow fileManager = GuiActionRunner.execute(() -> fileManager(file));
    desktop.await(fileManager::isShowing, showing -> showing);
    desktop.drag(fileManager.getContentPane(), new Point(10, 10), onto, new Point(60, 40));
    GuiActionRunner.execute(fileManager::dispose);
  }

  private static JWindow fileManager(Path file) {
    JList<File> files = new JList<>(new File[] {file.toFile()});
    files.setDragEnabled(true);
    files.setTransferHandler(
        new TransferHandler() {
          @Override
          public int getSourceActions(JComponent source) {
            return COPY;
          }

          @Override
          protected Transferable createTransferable(JComponent source) {
            return new FileList(List.of(file.toFile()));
          }
        });
    JWindow window = new JWindow();
    window.setContentPane(files);
    window.setBounds(0, 0, 60, 30);
    window.setVisible(true);
    return window;
  }

  private record FileList(List<File> files) implements Transferable {
    @Override
    public DataFlavor[] getTransferDataFlavors() {
      return new DataFlavor[] {DataFlavor.javaFileListFlavor};
    }

    @Override
    public boolean isDataFlavorSupported(DataFlavor flavor) {
      return flavor.isFlavorJavaFileListType();
    }

    @Override
    public Object getTransferData(DataFlavor flavor) {
      return files;
    }
  }

  @Test
  void aFileThatCannotBeOpenedGetsOneSentence() throws IOException {
    Map<Path, String> causes =
        Map.of(
            folder.resolve("missing.log"), "no such file",
            Files.writeString(folder.resolve("empty.log"), ""), "is empty",
            withTimeFormat("ts", Files.writeString(folder.resolve("events.log"), "")),
                "events.log is empty",
            Files.write(folder.resolve("binary"), new byte[] {1, 0, 2, 0}), "is not a pcap");
    causes.forEach(
        (file, cause) -> {
          open(file);
          desktop.awaitText("message", ".*" + cause + ".*");
          desktop.answer("OK");
        });
  }

  private static Path withTimeFormat(String format, Path log) throws IOException {
    String json =
        """
        {"nightjarWorkspace": 1, "inputs": [{"path": {"relative": "%s"}, "timeFormat": "%s"}]}
        """
            .formatted(log.getFileName(), format);
    return Files.writeString(folder.resolve("kept.nightjar"), json);
  }

  @Test
  void aLogsZoneCanBeCorrected() throws IOException {
    open(log("tokyo.log", "four"));
    desktop.awaitTitle("tokyo.log — Nightjar");
    desktop.click("zone");
    JTextField search = desktop.find("zones.search", JTextField.class);
    desktop.await(search::isFocusOwner, focused -> focused);
    desktop.robot.enterText("tokyo");
    desktop.answer("OK");
    desktop.awaitCell("Logs", 0, "Time", "01:00:00.000");
  }

  @Test
  void aSilentPipeIsRefusedAndNotWaitedFor() throws Exception {
    Path pipe = folder.resolve("silent.log");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    open(pipe);
    desktop.awaitText("message", ".*silent.log is a pipe.*");
    desktop.answer("OK");
  }

  @Test
  void aLongOpeningCanBeCancelled() throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (OutputStream packing = new GZIPOutputStream(archive)) {
      packing.write("2025-03-01 10:00:00 INFO more\n".repeat(10_000).getBytes(UTF_8));
    }
    // Archives joined end to end, which unpack to 6 GB.
    Path file = folder.resolve("long.log.gz");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int copy = 0; copy < 20_000; copy++) {
        archive.writeTo(out);
      }
    }
    open(file);
    desktop.awaitText("loading", "Opening");
    desktop.click("cancelLoading");
    desktop.await(() -> RunningDesktop.showing("cancelLoading", JButton.class), Optional::isEmpty);
    desktop.await(desktop::title, title -> !title.contains("long.log.gz"));
  }
}
