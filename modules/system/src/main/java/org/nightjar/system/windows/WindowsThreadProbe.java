package org.nightjar.system.windows;

import com.sun.jna.ptr.PointerByReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.Reading;
import org.nightjar.system.ThreadState;
import org.nightjar.system.windows.WindowsSnapshot.ListedThread;

/** A thread that refuses a handle has its times from the snapshots, and no name or cycles. */
final class WindowsThreadProbe implements ThreadCounters.ThreadProbe {
  private static final int THREAD_QUERY_LIMITED_INFORMATION = 0x800;

  private final WindowsTimes.Reader reader;
  private final Supplier<@Nullable ListedThread> listing;
  private final String processName;
  private final long handle;
  private long cycles = ThreadCounters.UNCOUNTED;
  private ListedThread listed;
  private WindowsTimes times;
  private long switches;
  private String description = "";
  private boolean ended;

  /** {@code listing} gives the thread as of its process's last read, or null if it has ended. */
  WindowsThreadProbe(
      WindowsTimes.Reader reader,
      int tid,
      ListedThread listed,
      Supplier<@Nullable ListedThread> listing,
      String processName) {
    this.reader = reader;
    this.listed = listed;
    this.listing = listing;
    this.processName = processName;
    handle = Kernel32.OpenThread(THREAD_QUERY_LIMITED_INFORMATION, false, tid);
    switches = Integer.toUnsignedLong(listed.switches());
    times = reader.ofThread(handle, listed.times());
    readCyclesAndName();
  }

  @Override
  public Reading read() {
    if (ended) {
      return Reading.GONE;
    }
    long before = times.cpuNs() + switches;
    ListedThread now = listing.get();
    if (now != null && now.times().startNs() == listed.times().startNs()) {
      switches += Integer.toUnsignedLong(now.switches() - listed.switches());
      listed = now;
    } else {
      // Its handle still tells what it used at the last.
      ended = true;
    }
    WindowsTimes latest = reader.ofThread(handle, listed.times());
    if (latest.cpuNs() > times.cpuNs()) {
      times = latest;
    }
    boolean ran = times.cpuNs() + switches != before;
    if ((ran || description.isEmpty()) && readCyclesAndName()) {
      return Reading.CHANGED;
    }
    return ran ? Reading.CHANGED : ended ? Reading.GONE : Reading.SAME;
  }

  /** Returns whether the name has changed. */
  private boolean readCyclesAndName() {
    if (handle == Kernel32.NO_HANDLE) {
      return false;
    }
    long[] counted = {0};
    if (Kernel32.QueryThreadCycleTime(handle, counted)) {
      cycles = counted[0];
    }
    String former = description;
    PointerByReference text = new PointerByReference();
    if (Kernel32.GetThreadDescription(handle, text) >= 0) {
      String now = text.getValue().getWideString(0);
      description = now.isEmpty() ? former : now;
      Kernel32.LocalFree(text.getValue());
    }
    return !description.equals(former);
  }

  @Override
  public String name() {
    return description.isEmpty() ? processName : description;
  }

  @Override
  public boolean mayLackFullName() {
    return description.isEmpty();
  }

  @Override
  public long startNs() {
    return times.startNs();
  }

  @Override
  public long cpuNs() {
    return times.cpuNs();
  }

  @Override
  public long userNs() {
    return times.userNs();
  }

  @Override
  public long kernelNs() {
    return times.kernelNs();
  }

  @Override
  public long waitNs() {
    return ThreadCounters.UNCOUNTED;
  }

  /** Any thread that has run was switched to, so none at all means that nobody counts. */
  @Override
  public long switches() {
    return switches == 0 ? ThreadCounters.UNCOUNTED : switches;
  }

  @Override
  public long cycles() {
    return cycles;
  }

  @Override
  public ThreadState state() {
    return ended ? ThreadState.ENDED : listed.state();
  }

  @Override
  public String waitChannel() {
    return "";
  }

  @Override
  public void close() {
    if (handle != Kernel32.NO_HANDLE) {
      Kernel32.CloseHandle(handle);
    }
  }
}
