package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.nightjar.system.ListeningPort;

/** The listening sockets of each network namespace, read once for all its processes. */
final class LinuxListeners {
  private static final long FRESH_NS = Duration.ofMillis(500).toNanos();
  private static final Pattern SPACES = Pattern.compile(" +");
  private static final String TCP_LISTENING = "0A";
  private static final String UDP_UNCONNECTED = "07";
  private static final int LOCAL = 1;
  private static final int STATE = 3;
  private static final int INODE = 9;

  private final Map<Path, Map<String, ListeningPort>> byNamespace = new HashMap<>();
  private long readAtNs;

  /** By what a descriptor of the socket links to, such as {@code socket:[4711]}. */
  Map<String, ListeningPort> visibleTo(Path process) throws IOException {
    if (System.nanoTime() - readAtNs > FRESH_NS) {
      byNamespace.clear();
      readAtNs = System.nanoTime();
    }
    Path namespace = Files.readSymbolicLink(process.resolve("ns/net"));
    Map<String, ListeningPort> sockets = byNamespace.get(namespace);
    if (sockets == null) {
      sockets = new HashMap<>();
      for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
        Path file = process.resolve("net/" + table);
        if (Files.exists(file)) {
          read(file, table.startsWith("udp"), sockets);
        }
      }
      byNamespace.put(namespace, sockets);
    }
    return sockets;
  }

  private static void read(Path table, boolean udp, Map<String, ListeningPort> sockets)
      throws IOException {
    // A UDP client is bound too, but to a port that the system picked.
    int[] picked = udp ? pickedPorts() : new int[] {0, 0};
    try (BufferedReader lines = Files.newBufferedReader(table, ISO_8859_1)) {
      lines.readLine();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] fields = SPACES.split(line.strip(), -1);
        if (fields[STATE].equals(udp ? UDP_UNCONNECTED : TCP_LISTENING)) {
          ListeningPort port = parse(fields[LOCAL], udp);
          if (port.port() < picked[0] || port.port() > picked[1]) {
            sockets.put("socket:[" + fields[INODE] + "]", port);
          }
        } else if (!udp) {
          // Listeners come first, and a busy machine has a million connections after them.
          return;
        }
      }
    }
  }

  private static int[] pickedPorts() throws IOException {
    // Line by line, since this file answers only a first read that takes all of it.
    String range = Files.readAllLines(Proc.ROOT.resolve("sys/net/ipv4/ip_local_port_range")).get(0);
    return Pattern.compile("\\s+").splitAsStream(range).mapToInt(Integer::parseInt).toArray();
  }

  /** An address is printed as 32-bit numbers in the machine's byte order. */
  private static ListeningPort parse(String local, boolean udp) throws IOException {
    int colon = local.indexOf(':');
    ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at < colon; at += 8) {
      address.putInt(Integer.parseUnsignedInt(local, at, at + 8, 16));
    }
    return new ListeningPort(
        udp,
        InetAddress.getByAddress(address.array()),
        Integer.parseInt(local, colon + 1, local.length(), 16));
  }
}
