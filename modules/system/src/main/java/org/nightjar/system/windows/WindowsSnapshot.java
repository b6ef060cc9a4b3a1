package org.nightjar.system.windows;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.ProcessResources;
import org.nightjar.system.ThreadState;

/**
 * All processes and threads at one moment, which Windows tells any user. The offsets are those of
 * SYSTEM_PROCESS_INFORMATION and SYSTEM_THREAD_INFORMATION in winternl.h.
 */
final class WindowsSnapshot {
  /** Takes snapshots, and lets all readers of one sample share one. Safe across threads. */
  static final class Camera {
    private static final int SYSTEM_PROCESS_INFORMATION = 5;
    private static final long FRESH_NS = Duration.ofMillis(25).toNanos();

    private Memory buffer = new Memory(256 << 10);
    private @Nullable WindowsSnapshot last;
    private long takenNs;

    synchronized WindowsSnapshot recent() {
      return last != null && System.nanoTime() - takenNs < FRESH_NS ? last : take();
    }

    /** Also finds a process that has only just started. */
    @Nullable Listed find(int pid) {
      Listed listed = recent().process(pid);
      return listed != null ? listed : take().process(pid);
    }

    private synchronized WindowsSnapshot take() {
      int[] needed = {0};
      int status;
      while ((status = query(needed)) == Ntdll.STATUS_INFO_LENGTH_MISMATCH) {
        long larger = Math.max(2 * buffer.size(), needed[0]);
        buffer.close();
        buffer = new Memory(larger);
      }
      if (status < 0) {
        throw new IllegalStateException("Windows did not list its processes: %X".formatted(status));
      }
      last = new WindowsSnapshot(buffer.getByteArray(0, needed[0]), Pointer.nativeValue(buffer));
      takenNs = System.nanoTime();
      return last;
    }

    private int query(int[] needed) {
      return Ntdll.NtQuerySystemInformation(
          SYSTEM_PROCESS_INFORMATION, buffer, (int) buffer.size(), needed);
    }
  }

  /** The count of switches wraps around. */
  record ListedThread(WindowsTimes times, int switches, ThreadState state) {}

  /** One process. */
  final class Listed {
    private static final int PROCESS_BYTES = 256;
    private static final int THREAD_BYTES = 80;

    private final int at;

    private Listed(int at) {
      this.at = at;
    }

    private int threadCount() {
      return bytes.getInt(at + 4);
    }

    WindowsTimes times() {
      return WindowsTimes.of(
          bytes.getLong(at + 32), bytes.getLong(at + 40), bytes.getLong(at + 48));
    }

    /** The name of its program's file. */
    String image() {
      int length = bytes.getChar(at + 56);
      int start = (int) (bytes.getLong(at + 64) - address);
      return length == 0 ? "" : new String(bytes.array(), start, length, UTF_16LE);
    }

    int pid() {
      return bytes.getInt(at + 80);
    }

    /** A process keeps the id of a parent that has ended, also once a younger one has got it. */
    int parentPid() {
      int id = bytes.getInt(at + 88);
      Listed parent = process(id);
      return parent == null || parent.times().startNs() <= times().startNs() ? id : 0;
    }

    int handles() {
      return bytes.getInt(at + 96);
    }

    long workingSetBytes() {
      return bytes.getLong(at + 144);
    }

    ProcessResources.Storage transferred() {
      return new ProcessResources.Storage(bytes.getLong(at + 232), bytes.getLong(at + 240));
    }

    /** Those that have not ended, by id. */
    Map<Integer, ListedThread> threads() {
      Map<Integer, ListedThread> threads = new LinkedHashMap<>();
      for (int i = 0; i < threadCount(); i++) {
        int thread = at + PROCESS_BYTES + i * THREAD_BYTES;
        ThreadState state = stateOf(bytes.getInt(thread + 68), bytes.getInt(thread + 72));
        if (state != ThreadState.ENDED) {
          WindowsTimes times =
              WindowsTimes.of(
                  bytes.getLong(thread + 16), bytes.getLong(thread + 8), bytes.getLong(thread));
          threads.put(
              bytes.getInt(thread + 48), new ListedThread(times, bytes.getInt(thread + 64), state));
        }
      }
      return threads;
    }
  }

  private static final int TERMINATED = 4;
  private static final int WAITING = 5;
  private static final int PAGE_IN = 2;
  private static final int SUSPENDED = 5;
  private static final int WR_PAGE_IN = 9;
  private static final int WR_SUSPENDED = 12;

  private final ByteBuffer bytes;
  private final long address;
  private final Map<Integer, Listed> byPid = new HashMap<>();

  /** {@code address} is where the bytes were, which their pointers count from. */
  private WindowsSnapshot(byte[] listing, long address) {
    this.address = address;
    bytes = ByteBuffer.wrap(listing).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0, step = -1; step != 0; at += step) {
      Listed listed = new Listed(at);
      // Process 0 stands for idle time, and one without threads has ended.
      if (listed.pid() != 0 && listed.threadCount() > 0) {
        byPid.put(listed.pid(), listed);
      }
      step = bytes.getInt(at);
    }
  }

  int[] pids() {
    return byPid.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
  }

  @Nullable Listed process(int pid) {
    return byPid.get(pid);
  }

  private static ThreadState stateOf(int state, int waitReason) {
    if (state != WAITING) {
      return state == TERMINATED ? ThreadState.ENDED : ThreadState.RUNNING;
    }
    return switch (waitReason) {
      case PAGE_IN, WR_PAGE_IN -> ThreadState.UNINTERRUPTIBLE;
      case SUSPENDED, WR_SUSPENDED -> ThreadState.STOPPED;
      default -> ThreadState.SLEEPING;
    };
  }
}
