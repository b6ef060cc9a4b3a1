package org.nightjar.system.windows;

import org.jspecify.annotations.Nullable;
import org.nightjar.system.ThreadCounters;

final class WindowsThreadCounters implements ThreadCounters {
  /** Windows charges each clock tick to the thread that it interrupts. */
  private static final long TICK_NS = 15_625_000;

  private final WindowsSnapshot.Camera camera;
  private final WindowsTimes.Reader times = new WindowsTimes.Reader();
  private final WindowsListeners listeners = new WindowsListeners();

  WindowsThreadCounters(WindowsSnapshot.Camera camera) {
    this.camera = camera;
  }

  @Override
  public MachineTime machineTime() {
    long[] idle = {0};
    long[] kernelAndIdle = {0};
    long[] user = {0};
    Kernel32.GetSystemTimes(idle, kernelAndIdle, user);
    long busy = user[0] + kernelAndIdle[0] - idle[0];
    return new MachineTime(ticks(busy), ticks(idle[0]), 0, 0);
  }

  private static long ticks(long time) {
    return time / (TICK_NS / WindowsTimes.UNIT_NS);
  }

  @Override
  public long tickNs() {
    return TICK_NS;
  }

  @Override
  public boolean countsCpuInTicks() {
    return true;
  }

  @Override
  public long nowNs() {
    // The coarse clock, so that no birth after this call gets an earlier time.
    long[] now = {0};
    Kernel32.GetSystemTimeAsFileTime(now);
    return WindowsTimes.epochNs(now[0]);
  }

  @Override
  public @Nullable ProcessProbe open(int pid) {
    WindowsSnapshot.Listed listed = camera.find(pid);
    return listed == null ? null : new WindowsProcessProbe(camera, times, listeners, listed);
  }
}
