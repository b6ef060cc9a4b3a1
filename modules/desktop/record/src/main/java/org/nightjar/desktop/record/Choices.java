package org.nightjar.desktop.record;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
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
      return with(
          Machine.local().processes().list().stream()
              .sorted(Comparator.comparingInt(ProcessInfo::pid).reversed())
              .toList());
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  static Choices ofInterfaces() {
    return with(List.of());
  }

  private static Choices with(List<ProcessInfo> processes) {
    try {
      Machine machine = Machine.local();
      Optional<String> obstacle = machine.captureRights().obstacle();
      return new Choices(
          processes, obstacle.isEmpty() ? machine.interfaces().list() : List.of(), obstacle);
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  static String describe(InterfaceInfo each) {
    String address =
        each.addresses().stream()
            .filter(Inet4Address.class::isInstance)
            .map(InetAddress::getHostAddress)
            .findFirst()
            .orElse("");
    return each.name() + "  " + (each.up() ? address : "(down)");
  }
}
