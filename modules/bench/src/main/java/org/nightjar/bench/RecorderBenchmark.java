package org.nightjar.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.nightjar.recording.common.Sizes;

/**
 * The recorder beside pidstat and tcpdump, each pair at the same time, as rows of a Markdown table.
 * It must run in a network namespace of its own, where it makes a veth pair.
 */
public final class RecorderBenchmark {
  private static final int PACKETS = 20_000;
  private static final int SLOW_LOOPS = 20;
  private static final int FAST_LOOPS = 30;

  private RecorderBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    System.out.println("| Load | Nightjar | Peer | Share of its CPU |\n|---|---|---|---|");
    try (Scratch scratch = Scratch.create()) {
      packets(scratch);
      threads(scratch);
    }
  }

  private static void threads(Scratch scratch) throws Exception {
    for (int i = 0; i < 1000; i++) {
      Thread thread = new Thread(i < 3 ? RecorderBenchmark::work : RecorderBenchmark::rest);
      thread.setDaemon(true);
      thread.start();
    }
    String pid = Long.toString(ProcessHandle.current().pid());
    try (Running ours =
            Running.start(Launcher.with("record", "-o", scratch.path("threads"), "--pid", pid));
        Running peer = Running.start(List.of("pidstat", "-t", "-p", pid, "1"))) {
      compare("1,000 threads, 3 of them busy", ours, "pidstat", peer, () -> pause(30));
    }
  }

  private static void work() {
    while (!Thread.interrupted()) {
      long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(1);
      while (end - System.nanoTime() > 0) {
        Thread.onSpinWait();
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(9));
    }
  }

  private static void rest() {
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
  }

  private static void packets(Scratch scratch) throws Exception {
    Path folder = scratch.folder();
    String silentWire =
        "echo 1 >/proc/sys/net/ipv6/conf/default/disable_ipv6 && ip link add near type veth peer far"
            + " && ip link set near up && ip link set far up";
    Cost.of(folder, List.of("sh", "-c", silentWire));
    String capture = scratch.capture(PACKETS);
    String recording = scratch.path("packets");
    try (Running ours = Running.start(Launcher.with("record", "-o", recording, "-i", "near"))) {
      try (Running peer =
          Running.start(List.of("tcpdump", "-Zroot", "-ni", "near", "-w", scratch.path("peer")))) {
        pause(3);
        compare("5 MB/s", ours, "tcpdump", peer, () -> replay(folder, capture, 40, SLOW_LOOPS));
      }
      replay(folder, capture, 500, FAST_LOOPS);
      pause(2);
    }
    long kept =
        Long.parseLong(Cost.of(folder, Launcher.with("packets", recording, "--count")).answer());
    System.out.printf(
        Locale.ROOT,
        "| 500 Mbit/s | %,d of %,d packets lost | | |%n",
        PACKETS * (2L * SLOW_LOOPS + FAST_LOOPS) - kept,
        PACKETS * FAST_LOOPS);
  }

  private static double replay(Path folder, String capture, int megabits, int loops)
      throws IOException, InterruptedException {
    String rate = "--mbps=" + megabits;
    return Cost.of(
            folder, List.of("tcpreplay", "-ifar", "--timer=nano", rate, "--loop=" + loops, capture))
        .seconds();
  }

  private static double pause(int seconds) throws InterruptedException {
    TimeUnit.SECONDS.sleep(seconds);
    return seconds;
  }

  /** The load returns how many seconds it took. Its first run warms up. */
  private static void compare(
      String name, Running ours, String peerName, Running peer, Callable<Double> load)
      throws Exception {
    load.call();
    double oursBefore = ours.cpuSeconds();
    double peerBefore = peer.cpuSeconds();
    double seconds = load.call();
    double our = 100 * (ours.cpuSeconds() - oursBefore) / seconds;
    double their = 100 * (peer.cpuSeconds() - peerBefore) / seconds;
    String resident = Sizes.format(Memory.resident(ours.process().pid()));
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f%%, %s | %s: %.2f%% | %.2f |%n",
        name,
        our,
        resident,
        peerName,
        their,
        our / their);
  }
}
