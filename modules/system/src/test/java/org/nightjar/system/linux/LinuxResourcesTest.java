package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.nightjar.system.ListeningPort;
import org.nightjar.system.ProcessResources;

class LinuxResourcesTest {
  private static ProcessResources of(long pid) {
    return new LinuxResources((int) pid, new LinuxListeners());
  }

  @Test
  void findsOnlyTheProcessesOwnListeners() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Process other = new ProcessBuilder("cat").start();
    try (ServerSocket server = new ServerSocket(0, 1, loopback);
        Socket client = new Socket(loopback, server.getLocalPort())) {
      assertThat(of(ProcessHandle.current().pid()).listeningPorts())
          .contains(new ListeningPort(false, loopback, server.getLocalPort()))
          .noneMatch(port -> port.port() == client.getLocalPort());
      assertThat(of(other.pid()).listeningPorts()).isEmpty();
    } finally {
      other.destroy();
    }
  }

  @Test
  @Timeout(60)
  void readsAProcessThatOutlivesItsMainThread() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/python3")), "needs Python");
    String script =
        """
        import ctypes, socket, sys, threading
        server = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=sys.stdin.read).start()
        print(server.getsockname()[1], flush=True)
        ctypes.CDLL(None).pthread_exit(None)
        """;
    Process python = new ProcessBuilder("/usr/bin/python3", "-c", script).start();
    try {
      int pid = (int) python.pid();
      int port = Integer.parseInt(python.inputReader(UTF_8).readLine());
      while (!ProcStat.read(Proc.of(pid)).isDead()) {
        Thread.sleep(10);
      }
      ProcessResources resources = of(pid);

      assertThat(resources.memory().orElseThrow().residentKib()).isPositive();
      assertThat(resources.openFiles()).hasValue(4);
      assertThat(resources.listeningPorts()).map(ListeningPort::port).containsExactly(port);
      assertThat(Proc.words(pid)).containsExactly("/usr/bin/python3", "-c", script);
    } finally {
      python.destroyForcibly();
    }
  }

  @Test
  void readsAProcessUntilItEnds() throws IOException {
    Process shell = new ProcessBuilder("sh", "-c", "exec 7</dev/null; echo; read line").start();
    assertThat(shell.getInputStream().read()).isEqualTo('\n');
    ProcessResources resources = of(shell.pid());
    assertThat(resources.openFiles()).hasValue(4);
    assertThat(resources.memory().orElseThrow().residentKib()).isBetween(1L, 100_000L);
    assertThat(resources.storage().orElseThrow().writtenBytes()).isZero();

    shell.destroyForcibly().onExit().join();

    assertThat(resources.openFiles()).isEmpty();
    assertThat(resources.memory()).isEmpty();
    assertThat(resources.storage()).isEmpty();
  }
}
