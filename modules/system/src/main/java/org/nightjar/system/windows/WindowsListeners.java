package org.nightjar.system.windows;

import com.sun.jna.Memory;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nightjar.system.ListeningPort;

/** Who listens on which port. All processes of a sample share one reading. */
final class WindowsListeners {
  private static final long FRESH_NS = Duration.ofMillis(500).toNanos();
  private static final int TCP_TABLE_OWNER_PID_LISTENER = 3;
  private static final int UDP_TABLE_OWNER_PID = 1;

  /** Windows does not tell which UDP sockets are clients, but gives those the ports from here. */
  private static final int FIRST_DYNAMIC_PORT = 49152;

  /** Where a row of a MIB_*TABLE_OWNER_PID has its parts. The pid comes last. */
  private record Table(boolean udp, int family, int rowBytes, int addressAt, int portAt) {}

  private static final List<Table> TABLES =
      List.of(
          new Table(false, IpHelper.AF_INET, 24, 4, 8),
          new Table(false, IpHelper.AF_INET6, 56, 0, 20),
          new Table(true, IpHelper.AF_INET, 12, 0, 4),
          new Table(true, IpHelper.AF_INET6, 28, 0, 20));

  private final Map<Integer, List<ListeningPort>> byPid = new HashMap<>();
  private long readNs = System.nanoTime() - FRESH_NS;

  List<ListeningPort> of(int pid) {
    if (System.nanoTime() - readNs >= FRESH_NS) {
      byPid.clear();
      TABLES.forEach(this::read);
      readNs = System.nanoTime();
    }
    return byPid.getOrDefault(pid, List.of()).stream()
        .distinct()
        .sorted(Comparator.comparingInt(ListeningPort::port))
        .toList();
  }

  private void read(Table table) {
    try (Memory rows =
        IpHelper.ask(
            (into, size) ->
                table.udp
                    ? IpHelper.GetExtendedUdpTable(
                        into, size, true, table.family, UDP_TABLE_OWNER_PID, 0)
                    : IpHelper.GetExtendedTcpTable(
                        into, size, true, table.family, TCP_TABLE_OWNER_PID_LISTENER, 0))) {
      for (long i = 0; i < rows.getInt(0); i++) {
        long row = Integer.BYTES + i * table.rowBytes;
        int port = Short.toUnsignedInt(Short.reverseBytes(rows.getShort(row + table.portAt)));
        byte[] address =
            rows.getByteArray(row + table.addressAt, table.family == IpHelper.AF_INET ? 4 : 16);
        if (!table.udp || port < FIRST_DYNAMIC_PORT) {
          byPid
              .computeIfAbsent(
                  rows.getInt(row + table.rowBytes - Integer.BYTES), pid -> new ArrayList<>())
              .add(new ListeningPort(table.udp, InetAddress.getByAddress(address), port));
        }
      }
    } catch (IOException e) {
      // A machine without IPv6 has no such tables.
    }
  }
}
