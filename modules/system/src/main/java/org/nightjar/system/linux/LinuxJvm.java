package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.nightjar.system.Jvm;
import org.nightjar.system.Jvm.NoDumpException.Cause;
import org.nightjar.system.Libc;

/**
 * HotSpot's attach protocol. The JVM listens on a socket in its own /tmp, once it has found a
 * trigger file there on receiving SIGQUIT. The JDK's client is not used: a runtime may lack it, it
 * cannot be interrupted, and it signals whatever process it is given.
 */
final class LinuxJvm implements Jvm {
  private static final int SIGQUIT = 3;
  private static final int POLL_MILLIS = 20;
  private static final int POLLS = 3000;
  private static final String REQUEST = String.join("\0", "1", "threaddump", "", "", "", "");

  private final int pid;
  private final long startNs;
  private final Path process;
  private boolean signalUnanswered;

  LinuxJvm(int pid, long startNs) {
    this.pid = pid;
    this.startNs = startNs;
    process = Proc.of(pid);
  }

  @Override
  public void dumpThreads(Consumer<String> lines) throws NoDumpException, InterruptedException {
    try {
      HotSpot hotSpot = HotSpot.in(pid);
      ProcStatus status = ProcStatus.read(process);
      Path socket = process.resolve("root/tmp/.java_pid" + status.innermostId());
      if (!Files.exists(socket, NOFOLLOW_LINKS)) {
        hotSpot.requireSafeToSignal();
        startListener(socket, status);
      }
      requireOwner(socket, status);
      signalUnanswered = false;
      request(socket, lines);
    } catch (NoDumpException e) {
      throw e;
    } catch (IOException e) {
      throw Proc.words(pid).isEmpty()
          ? ended()
          : new NoDumpException(Cause.REFUSED, "Attaching to the JVM failed: " + e + ".");
    }
  }

  private void startListener(Path socket, ProcStatus status)
      throws IOException, InterruptedException {
    if (signalUnanswered) {
      throw unanswered();
    }
    Path trigger = socket.resolveSibling(".attach_pid" + status.innermostId());
    if (!Files.exists(trigger, NOFOLLOW_LINKS)) {
      Files.createFile(trigger);
      Files.setAttribute(trigger, "unix:uid", status.effectiveUid(), NOFOLLOW_LINKS);
    }
    requireOwner(trigger, status);
    try {
      Libc libc = Libc.INSTANCE;
      requireSameProcess();
      signalUnanswered = true;
      libc.kill(pid, SIGQUIT);
      for (int poll = 0; !Files.exists(socket, NOFOLLOW_LINKS); poll++) {
        requireSameProcess();
        if (poll == POLLS) {
          throw unanswered();
        }
        Thread.sleep(POLL_MILLIS);
      }
    } finally {
      Files.deleteIfExists(trigger);
    }
  }

  /** Anybody can make files in /tmp. */
  private static void requireOwner(Path file, ProcStatus status) throws IOException {
    if (!Files.getAttribute(file, "unix:uid", NOFOLLOW_LINKS).equals(status.effectiveUid())) {
      throw new NoDumpException(
          Cause.REFUSED,
          "/tmp/" + file.getFileName() + " belongs to another user than the JVM; remove it.");
    }
  }

  private void requireSameProcess() throws IOException {
    ProcStat stat = ProcStat.read(process);
    if (stat.startNs() != startNs || stat.isDead()) {
      throw ended();
    }
  }

  private static void request(Path socket, Consumer<String> lines) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      channel.write(ByteBuffer.wrap(REQUEST.getBytes(US_ASCII)));
      // The JVM writes a character beyond 16 bits as two halves.
      BufferedReader answer =
          new BufferedReader(new InputStreamReader(Channels.newInputStream(channel), "CESU-8"));
      if (!"0".equals(answer.readLine())) {
        throw new IOException("it turned the request down");
      }
      for (String line = answer.readLine(); line != null; line = answer.readLine()) {
        lines.accept(line);
      }
    }
  }

  private static NoDumpException ended() {
    return new NoDumpException(Cause.NOT_NOW, "The process ended before a stack could be taken.");
  }

  private static NoDumpException unanswered() {
    return new NoDumpException(Cause.REFUSED, "The JVM did not answer the request to attach.");
  }

  @Override
  public IntUnaryOperator dumpedIds() {
    if (innermostId(process) == pid) {
      return IntUnaryOperator.identity();
    }
    Map<Integer, Integer> outer = new HashMap<>();
    for (int tid : Proc.ids(process.resolve("task"))) {
      outer.put(innermostId(process.resolve("task/" + tid)), tid);
    }
    return inner -> outer.getOrDefault(inner, 0);
  }

  private static int innermostId(Path task) {
    try {
      return ProcStatus.read(task).innermostId();
    } catch (IOException gone) {
      return -1;
    }
  }
}
