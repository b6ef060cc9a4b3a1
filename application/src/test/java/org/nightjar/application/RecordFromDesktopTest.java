package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.swing.JTable;
import org.assertj.swing.data.TableCell;
import org.assertj.swing.fixture.DialogFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a real process and log from the dialog, watches it live, reopens it and stops. */
class RecordFromDesktopTest {
  @Test
  void recordsWatchesReopensAndStops(@TempDir Path folder) throws Exception {
    Path log = Files.createFile(folder.resolve("app.log"));
    Path recording = folder.resolve("night");
    // Short, since the system cuts names.
    String name = "shop" + ProcessHandle.current().pid();
    ProcessBuilder shop =
        new ProcessBuilder(
            Files.copy(Path.of("/bin/sh"), folder.resolve(name)).toString(),
            "-c",
            "while date '+%F %T INFO tick' >>\"$0\"; do sleep 0.1; done",
            log.toString());
    Process service = shop.start();
    try {
      RunningDesktop desktop = new RunningDesktop();
      desktop.click("Record");
      DialogFixture dialog = desktop.window.dialog("record");
      desktop.click("start");
      desktop.awaitText("problem", "Tick a process.*");

      dialog.textBox("processes.search").setText(name);
      desktop.awaitCell("processes", 0, "PID", Long.toString(service.pid()));
      desktop.awaitCell("processes", 0, "CPU", "\\d+%");
      desktop.awaitCell("processes", -1, "Command line", "Any process of this name.*");
      dialog.table("processes").cell(TableCell.row(0).column(1)).click();
      desktop.awaitText("processes.chosen", "Chosen: " + name);
      desktop.click("byName");
      if (System.getProperty("user.name").equals("root")) {
        dialog.textBox("filter").setText("tcp port");
        desktop.awaitText("filter.problem", ".*is not valid.*");
        dialog.textBox("filter").setText("");
      } else {
        desktop.awaitText("obstacle", ".*may not capture packets.*allow-capture.*");
      }
      dialog.comboBox("duration").replaceText("1 h");
      dialog.comboBox("size").replaceText("50 MB");
      dialog.textBox("log").setText(log.toString());
      dialog.textBox("folder").setText(folder.toString());
      desktop.click("start");
      desktop.awaitText("problem", ".*" + Pattern.quote(folder.toString()) + ".*");

      dialog.textBox("folder").setText(recording.toString());
      desktop.click("start");
      desktop.awaitTitle("night — Nightjar");
      awaitThreadOf(service, desktop);
      awaitGrowth(desktop);

      desktop.menu("File", "Close Workspace");
      desktop.answer("Keep Recording");
      desktop.await(() -> desktop.window.target().getTitle(), title -> !title.startsWith("night"));
      service.destroy();
      Process restarted = shop.start();

      desktop.menu("File", "Open…");
      desktop.choose(recording);
      desktop.awaitTitle("night — Nightjar");
      awaitThreadOf(restarted, desktop);
      awaitGrowth(desktop);

      desktop.click("stop");
      desktop.awaitText(
          "word", "The recording has ended: [\\d.]+ kB in " + Pattern.quote(recording.toString()));
      assertThat(recording.resolve("finished")).exists();
      desktop.finish();
    } finally {
      ProcessHandle.current().children().forEach(ProcessHandle::destroy);
      if (Files.exists(recording) && !Files.exists(recording.resolve("finished"))) {
        Launched.run("stop", recording.toString());
      }
    }
  }

  private static void awaitThreadOf(Process process, RunningDesktop desktop) {
    desktop.await(
        () -> {
          JTable threads = RunningDesktop.showing("Threads", JTable.class).orElseThrow();
          int column = threads.getColumnModel().getColumnIndex("PID");
          return IntStream.range(0, threads.getRowCount())
              .mapToObj(row -> threads.getValueAt(row, column))
              .toList();
        },
        pids -> pids.contains(Long.toString(process.pid())));
  }

  private static void awaitGrowth(RunningDesktop desktop) {
    String earlier = desktop.awaitText("totals", ".* log records.*");
    desktop.awaitText("totals", "(?!" + Pattern.quote(earlier) + ").*");
  }
}
