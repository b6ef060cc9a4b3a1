package org.nightjar.system.windows;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.nightjar.system.Jvm;
import org.nightjar.system.Jvm.NoDumpException.Cause;

/**
 * Asks through jcmd, which can be ended where the JDK's attach client could not. Attaching starts a
 * thread in the process, so that must first be known to hold HotSpot.
 */
record WindowsJvm(int pid) implements Jvm {
  private static final int TH32CS_SNAPMODULE = 8;
  private static final int ERROR_BAD_LENGTH = 24;
  private static final int MOST_SNAPSHOTS = 20;
  private static final int MODULE_ENTRY_BYTES = 1080;
  private static final int MODULE_NAME_AT = 48;

  @Override
  public void dumpThreads(Consumer<String> lines) throws NoDumpException, InterruptedException {
    requireHotSpot();
    try {
      Path dump = Files.createTempFile("nightjar-", ".dump");
      try {
        boolean answered = ask(dump);
        // The JVM writes a character beyond 16 bits as two halves.
        String text = new String(Files.readAllBytes(dump), "CESU-8");
        if (!answered) {
          throw failed(text.lines().skip(1).findFirst().orElse("it did not answer"));
        }
        text.lines().forEach(lines);
      } finally {
        dump.toFile().delete();
      }
    } catch (NoDumpException e) {
      throw e;
    } catch (IOException e) {
      throw failed(e.toString());
    }
  }

  private boolean ask(Path answer) throws IOException, InterruptedException {
    Path jcmd = Path.of(System.getProperty("nightjar.native"), "jcmd.exe");
    Process asking =
        new ProcessBuilder(jcmd.toString(), Integer.toString(pid), "Thread.print")
            .redirectErrorStream(true)
            .redirectOutput(answer.toFile())
            .start();
    try {
      return asking.waitFor() == 0;
    } finally {
      asking.destroyForcibly();
    }
  }

  private void requireHotSpot() throws NoDumpException {
    Set<String> modules = modules();
    if (modules.isEmpty()) {
      throw new NoDumpException(
          Cause.NOT_NOW,
          "The process could not be looked into; if it is another user's, record as an administrator.");
    }
    if (!modules.contains("jvm.dll")) {
      throw new NoDumpException(
          Cause.NOT_A_JVM,
          "Stacks are taken only from JVMs; Windows Performance Recorder gives native ones.");
    }
    if (modules.stream().anyMatch(module -> module.startsWith("j9vm"))) {
      throw new NoDumpException(Cause.REFUSED, "The JVM is OpenJ9, and only HotSpot is asked.");
    }
  }

  private Set<String> modules() {
    Set<String> names = new HashSet<>();
    long snapshot = snapshotOfModules();
    if (snapshot != Kernel32.INVALID_HANDLE) {
      try (Memory entry = new Memory(MODULE_ENTRY_BYTES)) {
        entry.setInt(0, MODULE_ENTRY_BYTES);
        boolean more = Kernel32.Module32FirstW(snapshot, entry);
        for (; more; more = Kernel32.Module32NextW(snapshot, entry)) {
          names.add(entry.getWideString(MODULE_NAME_AT).toLowerCase(Locale.ROOT));
        }
      } finally {
        Kernel32.CloseHandle(snapshot);
      }
    }
    return names;
  }

  /** It has to be taken again if the process loads a library meanwhile. */
  private long snapshotOfModules() {
    for (int taken = 1; ; taken++) {
      long snapshot = Kernel32.CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, pid);
      if (snapshot != Kernel32.INVALID_HANDLE
          || Native.getLastError() != ERROR_BAD_LENGTH
          || taken == MOST_SNAPSHOTS) {
        return snapshot;
      }
    }
  }

  private NoDumpException failed(String reason) {
    return ProcessHandle.of(pid).isPresent()
        ? new NoDumpException(Cause.REFUSED, "Attaching to the JVM failed: " + reason + ".")
        : new NoDumpException(Cause.NOT_NOW, "The process ended before a stack could be taken.");
  }

  @Override
  public IntUnaryOperator dumpedIds() {
    return IntUnaryOperator.identity();
  }
}
