package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Small reads of /proc. */
final class Proc {
  /** USER_HZ is 100 on every architecture that runs Java. */
  static final long TICK_NS = 10_000_000;

  static final Path ROOT = Path.of("/proc");

  // A main class comes after a class path, which can be very long.
  private static final int MAX_COMMAND_LINE_BYTES = 1 << 20;

  private Proc() {}

  static Path of(int pid) {
    return ROOT.resolve(Integer.toString(pid));
  }

  static long uptimeNs() throws IOException {
    // Seconds with two decimals, which are ticks once the point is gone.
    String uptime = Files.readString(ROOT.resolve("uptime"));
    return Long.parseLong(uptime.substring(0, uptime.indexOf(' ')).replace(".", "")) * TICK_NS;
  }

  /** The numeric names in a folder, rising; none if the folder is gone. */
  static int[] ids(Path folder) {
    String[] names = folder.toFile().list();
    if (names == null) {
      return new int[0];
    }
    int[] ids = new int[names.length];
    int count = 0;
    for (String name : names) {
      if (Character.isDigit(name.charAt(0))) {
        ids[count++] = Integer.parseInt(name);
      }
    }
    Arrays.sort(ids, 0, count);
    return Arrays.copyOf(ids, count);
  }

  /** The folder that tells of a process's memory and files, which go with its main thread. */
  static Path ofLivingThread(int pid) {
    Path process = of(pid);
    try {
      if (ProcStat.read(process).isDead()) {
        for (int tid : ids(process.resolve("task"))) {
          if (tid != pid) {
            return process.resolve("task/" + tid);
          }
        }
      }
    } catch (IOException e) {
      // It has ended.
    }
    return process;
  }

  /** The command line. None for a kernel thread and for a process that has ended. */
  static List<String> words(int pid) {
    List<String> words = wordsIn(of(pid));
    return words.isEmpty() ? wordsIn(ofLivingThread(pid)) : words;
  }

  private static List<String> wordsIn(Path task) {
    try (InputStream in = Files.newInputStream(task.resolve("cmdline"))) {
      String text = new String(in.readNBytes(MAX_COMMAND_LINE_BYTES), UTF_8);
      // A word may be empty. The zeros that pad a rewritten title are dropped by the split.
      return text.isEmpty() ? List.of() : List.of(text.split("\0", 0));
    } catch (IOException e) {
      return List.of();
    }
  }
}
