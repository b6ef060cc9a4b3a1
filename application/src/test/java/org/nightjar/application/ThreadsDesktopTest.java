package org.nightjar.application;

import java.awt.Dimension;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JTextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a thread to its stack and its log lines, and back. */
class ThreadsDesktopTest {
  private static String samples() {
    List<String> names = List.of("order-service-c", "http-nio-8080-e", "http-nio-8080-e");
    List<Integer> percents = List.of(50, 40, 30);
    StringBuilder text = new StringBuilder("time,pid,tid,name,cpu_ns\n");
    for (int second = 0; second <= 60; second++) {
      for (int thread = 0; thread < names.size(); thread++) {
        text.append(Instant.parse("2025-03-01T22:00:00Z").plusSeconds(second))
            .append(",100," + (101 + thread) + "," + names.get(thread) + ",")
            .append(second * percents.get(thread) * 10_000_000L + "\n");
      }
    }
    return text.toString();
  }

  @Test
  void threadsLeadToTheirStacksPoolsAndLogLines(@TempDir Path folder) throws Exception {
    Path samples = Files.writeString(folder.resolve("cpu.csv"), samples());
    Path dump =
        Files.writeString(
            folder.resolve("dump.txt"),
            """
            2025-03-01 22:00:30
            Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode, sharing):

            "order-service-cache" #9 prio=5 tid=0x00007f85 nid=0x65 runnable  [0x00007f85]
               java.lang.Thread.State: RUNNABLE
            \tat Cache.refresh(Cache.java:7)
            """);
    Path log =
        Files.writeString(
            folder.resolve("shop.log"),
            """
            2025-03-01 22:00:05 [order-service-cache] INFO refreshing
            2025-03-01 22:00:15 [http-nio-8080-exec-1] INFO served a page
            2025-03-01 22:00:55 [http-nio-8080-exec-2] INFO served a picture
            """);
    RunningDesktop desktop = new RunningDesktop(samples + "", dump + "", log + "");
    desktop.awaitText("loading", "");
    desktop.window.tabbedPane("tables").selectTab("Threads");
    desktop.awaitCell("Threads", 0, "Thread", "order-service-cache");
    desktop.awaitText("thread", "Stack at 22:00:30\nRUNNABLE\n +at Cache.refresh.*");

    desktop.click("listPools");
    desktop.awaitCell("Threads", 0, "Threads", "2");
    desktop.awaitCell("Threads", 0, "Mean %", "70.0");
    desktop.click("listThreads");

    desktop.robot.focusAndWaitForFocusGain(desktop.find("threadSearch", JTextField.class));
    desktop.robot.enterText("103");
    desktop.awaitText("Threads.count", "1 of 3 threads");
    desktop.awaitText("thread", "2 threads have this name, which was cut short.*no stack of it.");

    desktop.click("Show Log Lines");
    desktop.awaitText("Logs.count", "2 of 3 log records");
    desktop.click("Show Threads");
    desktop.awaitText("Threads.count", "2 of 3 threads");
    desktop.click("Threads.clear");
    desktop.awaitText("Threads.count", "3 threads");

    JComponent tables = desktop.find("tables", JComponent.class);
    Dimension usual = desktop.await(tables::getSize, size -> true);
    desktop.menu("View", "Enlarge or Restore Tables");
    desktop.await(tables::getSize, size -> size.width > usual.width && size.height > usual.height);
    desktop.menu("View", "Enlarge or Restore Tables");
    desktop.await(tables::getSize, usual::equals);
    desktop.finish();
  }
}
