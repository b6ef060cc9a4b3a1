package org.nightjar.recording;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.ExitedThreads;
import org.nightjar.proto.recording.Sample;
import org.nightjar.proto.recording.WatchedProcess;
import org.nightjar.proto.recording.WatchedThread;

/**
 * Collects what changed and writes it as one block at {@link #endSample}. For one thread at a time.
 */
public final class ThreadWriter implements Closeable {
  // Damage costs the rest of a segment, and each segment costs a list of all threads.
  private static final long SEGMENT_NS = Duration.ofMinutes(10).toNanos();

  private final PrivateFiles files;
  private final Path folder;
  private final long tickNs;
  private final Map<Integer, WatchedProcess> processes = new LinkedHashMap<>();
  private final Map<Integer, ExitedThreads> exited = new LinkedHashMap<>();
  private final Map<Integer, WatchedThread> threads = new LinkedHashMap<>();
  private final Map<Integer, Counters> counters = new LinkedHashMap<>();
  private final Sample.Builder sample = Sample.newBuilder();
  private int lastCountedKey;
  private int lastKey;
  private int segments;
  private long segmentStartNs;
  private @Nullable OutputStream segment;

  ThreadWriter(PrivateFiles files, Path folder, long tickNs) {
    this.files = files;
    this.folder = folder;
    this.tickNs = tickNs;
  }

  /** Returns the process's key. */
  public int addProcess(int pid, String name, String commandLine) {
    processes.put(++lastKey, WatchedProcess.newBuilder().setKey(lastKey).setPid(pid).build());
    renameProcess(lastKey, name, commandLine);
    return lastKey;
  }

  public void renameProcess(int key, String name, String commandLine) {
    WatchedProcess renamed =
        live(processes, key).toBuilder().setName(name).setCommandLine(commandLine).build();
    processes.put(key, renamed);
    sample.addProcesses(renamed);
  }

  /** Returns the thread's key. Its counters must be set within the same sample. */
  public int addThread(int pid, int tid, String name, boolean bornWhileWatched) {
    threads.put(
        ++lastKey,
        WatchedThread.newBuilder()
            .setKey(lastKey)
            .setPid(pid)
            .setTid(tid)
            .setBornWhileWatched(bornWhileWatched)
            .build());
    counters.put(lastKey, new Counters());
    renameThread(lastKey, name);
    return lastKey;
  }

  public void renameThread(int key, String name) {
    WatchedThread renamed = live(threads, key).toBuilder().setName(name).build();
    threads.put(key, renamed);
    sample.addThreads(renamed);
  }

  /** Sets a thread's totals since its birth, which must not fall. */
  public void setCounters(
      int key, long cpuNs, long userNs, long kernelNs, long waitNs, long switches) {
    Counters last = live(counters, key);
    long userTicks = userNs / tickNs;
    long kernelTicks = kernelNs / tickNs;
    addCounters(
        key,
        cpuNs - last.cpuNs,
        userTicks - last.userTicks,
        kernelTicks - last.kernelTicks,
        waitNs - last.waitNs,
        switches - last.switches);
    last.set(cpuNs, userTicks, kernelTicks, waitNs, switches);
  }

  /** Sets the total CPU time of the process's threads that ended between samples. */
  public void setExitedThreads(int processKey, long cpuNs) {
    ExitedThreads total =
        ExitedThreads.newBuilder().setProcessKey(processKey).setCpuNs(cpuNs).build();
    exited.put(processKey, total);
    sample.addExited(total);
  }

  /** Ends a thread, or a process whose threads have all been ended. */
  public void end(int key) {
    sample.addEndedKeys(key);
  }

  public void endSample(long epochNs, long monotonicNs) throws IOException {
    if (segment == null || monotonicNs - segmentStartNs >= SEGMENT_NS) {
      close();
      segment = files.create(folder.resolve(Layout.threadSegment(++segments)));
      segmentStartNs = monotonicNs;
      restateEverything();
    }
    segment.write(Blocks.frame(sample.setEpochNs(epochNs).setMonotonicNs(monotonicNs).build()));
    for (Integer key : sample.getEndedKeysList()) {
      processes.remove(key);
      exited.remove(key);
      threads.remove(key);
      counters.remove(key);
    }
    sample.clear();
    lastCountedKey = 0;
  }

  @Override
  public void close() throws IOException {
    if (segment != null) {
      segment.close();
    }
  }

  private void restateEverything() {
    Sample changes = sample.build();
    sample
        .clear()
        .setComplete(true)
        .setTickNs(tickNs)
        .addAllProcesses(processes.values())
        .addAllThreads(threads.values())
        .addAllExited(exited.values())
        .addAllEndedKeys(changes.getEndedKeysList());
    lastCountedKey = 0;
    counters.forEach(
        (key, c) -> addCounters(key, c.cpuNs, c.userTicks, c.kernelTicks, c.waitNs, c.switches));
  }

  private void addCounters(
      int key, long cpuNs, long userTicks, long kernelTicks, long waitNs, long switches) {
    sample
        .addKeySteps(key - lastCountedKey)
        .addCpuNs(cpuNs)
        .addUserTicks(userTicks)
        .addKernelTicks(kernelTicks)
        .addWaitNs(waitNs)
        .addSwitches(switches);
    lastCountedKey = key;
  }

  private static <T> T live(Map<Integer, T> byKey, int key) {
    return Objects.requireNonNull(byKey.get(key), "unknown or ended key");
  }
}
