package org.nightjar.desktop.record;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.InputException;
import org.nightjar.system.Machine;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.InterfaceInfo;
import org.nightjar.system.capture.Interfaces;

/** What this machine offers to record. Finding out is too slow for the event thread. */
final class Choices {
  /**
   * What can be captured.
   *
   * @param interfaces those that are up
   * @param obstacle why this user cannot capture, and the fix
   */
  record Capturing(List<InterfaceInfo> interfaces, Optional<String> obstacle) {}

  private interface Question<T> {
    T ask(Machine machine) throws IOException;
  }

  private Choices() {}

  /** The newest first. */
  static List<ProcessInfo> processes() {
    return ask(
        machine ->
            machine.processes().list().stream()
                .sorted(Comparator.comparingInt(ProcessInfo::pid).reversed())
                .toList());
  }

  static Capturing capturing() {
    return ask(
        machine -> {
          Optional<String> obstacle = machine.captureRights().obstacle();
          List<InterfaceInfo> all = obstacle.isEmpty() ? machine.interfaces().list() : List.of();
          return new Capturing(all.stream().filter(InterfaceInfo::up).toList(), obstacle);
        });
  }

  /** With no interface chosen yet, the filter is checked as for an ordinary one. */
  static Optional<String> mistakeIn(String filter, List<String> interfaces) {
    return ask(
        machine -> {
          try {
            for (String name : interfaces.isEmpty() ? List.of("") : interfaces) {
              machine.captureFilters().check(name, filter);
            }
            return Optional.empty();
          } catch (FilterException e) {
            return Optional.ofNullable(e.getMessage());
          }
        });
  }

  static String addressOf(InterfaceInfo each) {
    return each.addresses().stream()
        .filter(Inet4Address.class::isInstance)
        .map(InetAddress::getHostAddress)
        .findFirst()
        .orElse(each.name().equals(Interfaces.ANY) ? "All interfaces" : "");
  }

  private static <T> T ask(Question<T> question) {
    try {
      return question.ask(Machine.local());
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }
}
