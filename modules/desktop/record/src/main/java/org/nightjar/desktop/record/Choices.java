package org.nightjar.desktop.record;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.InputException;
import org.nightjar.system.InterfaceInfo;
import org.nightjar.system.Machine;
import org.nightjar.system.ProcessInfo;

/**
 * What this machine offers to record.
 *
 * @param captureObstacle why this user cannot capture, and the fix
 */
record Choices(
    List<ProcessInfo> processes, List<InterfaceInfo> interfaces, Optional<String> captureObstacle) {
  static Choices find() {
    try {
      Machine machine = Machine.local();
      List<ProcessInfo> newestFirst =
          machine.processes().list().stream()
              .sorted(Comparator.comparingInt(ProcessInfo::pid).reversed())
              .toList();
      Optional<String> obstacle = machine.captureRights().obstacle();
      return new Choices(
          newestFirst, obstacle.isEmpty() ? machine.interfaces().list() : List.of(), obstacle);
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }
}
