package org.nightjar.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Small reads of /proc. */
final class Proc {
  /** USER_HZ is 100 on every architecture that runs Java. */
  static final long TICK_NS = 10_000_000;

  static final Path ROOT = Path.of("/proc");
  private static final int MAX_COMMAND_LINE_BYTES = 8192;

  private Proc() {}

  static Path of(int pid) {
    return ROOT.resolve(Integer.toString(pid));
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

  /** Empty for a kernel thread and for a process that has ended. */
  static String commandLine(int pid) {
    try (InputStream in = Files.newInputStream(of(pid).resolve("cmdline"))) {
      return new String(in.readNBytes(MAX_COMMAND_LINE_BYTES), UTF_8).replace('\0', ' ').strip();
    } catch (IOException e) {
      return "";
    }
  }
}
