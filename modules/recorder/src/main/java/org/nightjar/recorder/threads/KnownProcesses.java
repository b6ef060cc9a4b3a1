package org.nightjar.recorder.threads;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.nightjar.system.Processes;

/** The machine's processes. Only new ones are read, and a quiet machine is seldom listed. */
final class KnownProcesses {
  static final int RECORDER = (int) ProcessHandle.current().pid();

  private static final int QUIET_TURNS_PER_LISTING = 20;

  private final Processes processes;
  private final Map<Integer, Integer> parents = new LinkedHashMap<>();
  private int[] listed = new int[0];
  private int newestId = -1;
  private long quietTurns;

  KnownProcesses(Processes processes) {
    this.processes = processes;
  }

  /** Returns whether it changed. A process that has ended may stay listed for a while. */
  boolean refresh() throws IOException {
    int newest = processes.newestId();
    // An id is handed out a moment before its process is listed, so one listing is not enough.
    quietTurns = newest == newestId ? quietTurns + 1 : 0;
    newestId = newest;
    if (quietTurns % QUIET_TURNS_PER_LISTING > 1) {
      return false;
    }
    int[] present = processes.ids();
    if (Arrays.equals(present, listed)) {
      return false;
    }
    parents.keySet().removeIf(pid -> Arrays.binarySearch(present, pid) < 0);
    for (int pid : present) {
      parents.computeIfAbsent(pid, processes::parentOf);
    }
    listed = present;
    return true;
  }

  Set<Integer> pids() {
    return parents.keySet();
  }

  /** As it was when the process was first seen; 0 if unknown. */
  int parentOf(int pid) {
    return parents.getOrDefault(pid, 0);
  }
}
