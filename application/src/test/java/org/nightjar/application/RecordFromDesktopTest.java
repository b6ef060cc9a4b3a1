package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.swing.JList;
import org.assertj.swing.fixture.DialogFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a real process and log from the dialog, watches the folder grow, and stops. */
class RecordFromDesktopTest {
  @Test
  void recordsWatchesAndStops(@TempDir Path folder) throws Exception {
    Path log = Files.createFile(folder.resolve("app.log"));
    Path recording = folder.resolve("night");
    Process service =
        new ProcessBuilder(
                "sh",
                "-c",
                "while date '+%F %T INFO tick' >>\"$0\"; do sleep 0.1; done",
                log.toString())
            .start();
    try {
      RunningDesktop desktop = new RunningDesktop();
      desktop.click("Record");
      DialogFixture dialog = desktop.window.dialog("record");
      desktop.click("start");
      desktop.awaitText("problem", "Choose a process.*");

      dialog.textBox("processes.search").setText(log.toString());
      JList<?> processes = desktop.find("processes", JList.class);
      int row =
          desktop.await(
              () ->
                  IntStream.range(0, processes.getModel().getSize())
                      .filter(
                          each ->
                              processes
                                  .getModel()
                                  .getElementAt(each)
                                  .toString()
                                  .startsWith(service.pid() + " "))
                      .findFirst()
                      .orElseThrow(),
              found -> true);
      dialog.list("processes").selectItem(row);
      dialog.textBox("log").setText(log.toString());
      dialog.textBox("folder").setText(folder.toString());
      desktop.click("start");
      desktop.awaitText("problem", ".*" + Pattern.quote(folder.toString()) + ".*");

      dialog.textBox("folder").setText(recording.toString());
      desktop.click("start");
      desktop.awaitTitle("night — Nightjar");
      desktop.awaitCell("Threads", 0, "PID", Long.toString(service.pid()));
      String earlier = desktop.awaitText("totals", "1 thread .* log records");
      desktop.awaitText("totals", "(?!" + Pattern.quote(earlier) + ").*");
      assertThat(
              ProcessHandle.current()
                  .children()
                  .flatMap(child -> child.info().commandLine().stream()))
          .anyMatch(line -> line.contains("commands.jar record"));

      desktop.menu("File", "Close Workspace");
      desktop.answer("Cancel");
      desktop.click("stop");
      desktop.awaitText(
          "word", "The recording has ended: \\d+ kB in " + Pattern.quote(recording.toString()));
      assertThat(recording.resolve("finished")).exists();
      desktop.finish();
    } finally {
      ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    }
  }
}
