package org.nightjar.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.nightjar.recording.common.Sizes;

/**
 * Opens large inputs in the desktop, for a user who has never started it, and prints rows of a
 * Markdown table. It needs a display.
 */
public final class DesktopBenchmark {
  private static final double IDLE_SHARE = 0.1;

  private DesktopBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.out.println("| Input | Shown | At rest | Peak resident memory |\n|---|---|---|---|");
    try (Scratch scratch = Scratch.create()) {
      open("100 packets", scratch.capture(100));
      open("10M packets", scratch.capture(10_000_000));
      open("50M lines", scratch.log(50_000_000));
    }
  }

  private static void open(String label, String input) throws IOException, InterruptedException {
    Path home = Files.createDirectory(Path.of(input + ".home"));
    List<String> words =
        new ArrayList<>(List.of("env", "XDG_CONFIG_HOME=" + home, "XDG_CACHE_HOME=" + home));
    words.addAll(Launcher.with(input));
    String title = Path.of(input).getFileName().toString();
    long start = System.nanoTime();
    try (Running desktop = Running.start(words)) {
      Cost.of(home, List.of("timeout", "120", "xdotool", "search", "--sync", "--name", title));
      double shown = (System.nanoTime() - start) / 1e9;
      double before;
      do {
        before = desktop.cpuSeconds();
        TimeUnit.SECONDS.sleep(1);
      } while (desktop.cpuSeconds() - before > IDLE_SHARE);
      System.out.printf(
          Locale.ROOT,
          "| %s, %s | %.1f s | %.0f s | %s |%n",
          label,
          Sizes.format(Files.size(Path.of(input))),
          shown,
          (System.nanoTime() - start) / 1e9 - 1,
          Sizes.format(Memory.mostResident(desktop.process().pid())));
      Files.delete(Path.of(input));
    }
  }
}
