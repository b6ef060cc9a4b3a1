package org.nightjar.desktop.record;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.nightjar.engine.InputException;
import org.nightjar.engine.time.Nanos;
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

  /** A process, and how many cores it kept busy just now. */
  record Running(ProcessInfo process, double cores) {}

  private interface Question<T> {
    T ask(Machine machine) throws IOException;
  }

  private static final long WATCHED_NANOS = 400 * Nanos.MILLISECOND;

  private Choices() {}

  /** The busiest first, and then the newest. The desktop itself is left out. */
  static List<Running> processes() {
    List<ProcessInfo> all =
        ask(machine -> machine.processes().list()).stream()
            .filter(process -> process.pid() != ProcessHandle.current().pid())
            .toList();
    long start = System.nanoTime();
    long[] before = all.stream().mapToLong(Choices::cpuNanos).toArray();
    LockSupport.parkNanos(WATCHED_NANOS);
    double watched = (double) (System.nanoTime() - start);
    return IntStream.range(0, all.size())
        .mapToObj(
            i -> new Running(all.get(i), Math.max(0, cpuNanos(all.get(i)) - before[i]) / watched))
        .sorted(
            Comparator.comparingDouble(Running::cores)
                .thenComparingInt(each -> each.process.pid())
                .reversed())
        .toList();
  }

  private static long cpuNanos(ProcessInfo process) {
    return ProcessHandle.of(process.pid())
        .flatMap(handle -> handle.info().totalCpuDuration())
        .map(Duration::toNanos)
        .orElse(0L);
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
