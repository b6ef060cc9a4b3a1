package org.nightjar.system.windows;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.Invocation;
import org.nightjar.system.Jvm;
import org.nightjar.system.ListeningPort;
import org.nightjar.system.ProcessResources;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.windows.WindowsSnapshot.Listed;
import org.nightjar.system.windows.WindowsSnapshot.ListedThread;

/** Known from the snapshots alone, so that it may be any user's. */
final class WindowsProcessProbe implements ThreadCounters.ProcessProbe, ProcessResources {
  private final WindowsSnapshot.Camera camera;
  private final WindowsTimes.Reader reader;
  private final WindowsListeners listeners;
  private Listed listed;
  private Map<Integer, ListedThread> threads;
  private List<ListeningPort> ports = List.of();
  private boolean dead;

  WindowsProcessProbe(
      WindowsSnapshot.Camera camera,
      WindowsTimes.Reader reader,
      WindowsListeners listeners,
      Listed listed) {
    this.camera = camera;
    this.reader = reader;
    this.listeners = listeners;
    this.listed = listed;
    threads = listed.threads();
  }

  @Override
  public boolean read() {
    if (dead) {
      return false;
    }
    Listed now = camera.recent().process(listed.pid());
    if (now != null && now.times().startNs() == startNs()) {
      listed = now;
      threads = now.threads();
    } else {
      dead = true;
      threads = Map.of();
    }
    return true;
  }

  @Override
  public boolean isDead() {
    return dead;
  }

  @Override
  public String name() {
    return WindowsProcesses.nameOf(listed);
  }

  @Override
  public Invocation invocation() {
    return WindowsProcesses.invocationOf(listed);
  }

  @Override
  public int parentPid() {
    return listed.parentPid();
  }

  @Override
  public long startNs() {
    return listed.times().startNs();
  }

  @Override
  public ProcessResources resources() {
    return this;
  }

  @Override
  public Jvm jvm() {
    return new WindowsJvm(listed.pid());
  }

  @Override
  public long cpuNs() {
    return listed.times().cpuNs();
  }

  /** Windows tells a parent nothing of its children's time. */
  @Override
  public long childrenCpuNs() {
    return 0;
  }

  @Override
  public int threadCount() {
    return threads.size();
  }

  @Override
  public int[] threadIds() {
    return threads.keySet().stream().mapToInt(Integer::intValue).toArray();
  }

  @Override
  public ThreadCounters.@Nullable ThreadProbe openThread(int tid) {
    ListedThread thread = threads.get(tid);
    return thread == null
        ? null
        : new WindowsThreadProbe(reader, tid, thread, () -> threads.get(tid), name());
  }

  @Override
  public Optional<Memory> memory() {
    return dead ? Optional.empty() : Optional.of(new Memory(listed.workingSetBytes() >> 10, 0));
  }

  @Override
  public Optional<Storage> storage() {
    return Optional.of(listed.transferred());
  }

  @Override
  public boolean takesOverStorageOfChildren() {
    return false;
  }

  @Override
  public OptionalInt openFiles() {
    return OptionalInt.of(listed.handles());
  }

  @Override
  public List<ListeningPort> listeningPorts() {
    if (!dead) {
      ports = listeners.of(listed.pid());
    }
    return ports;
  }

  @Override
  public void close() {}
}
