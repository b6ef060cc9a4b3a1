package org.nightjar.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.ProcessProbe;
import org.nightjar.system.ThreadCounters.Reading;
import org.nightjar.system.ThreadCounters.ThreadProbe;

/**
 * Samples the threads of one process.
 *
 * <p>What the process used beyond its sampled threads belongs to threads that ended. The two cannot
 * be read at the same instant, so the total is read before the threads, and the total that it is
 * measured from after them. Either way the skew can only make the difference too small.
 */
final class ProcessWatch implements Closeable {
  private static final int UNWRITTEN = 0;

  private static final class WatchedThread {
    final ThreadProbe probe;
    int key = UNWRITTEN;
    String name = "";
    long cpuNs;

    WatchedThread(ThreadProbe probe) {
      this.probe = probe;
    }
  }

  private final int pid;
  private final ProcessProbe probe;
  private final ThreadCounters counters;
  private final boolean bornWhileWatched;
  private final Map<Integer, WatchedThread> threads = new LinkedHashMap<>();
  private int key = UNWRITTEN;
  private String name;
  private boolean sampledBefore;
  private long watchedSinceNs = Long.MAX_VALUE;
  private long baselineNs;
  private long threadsNs;
  private long exitedNs;

  ProcessWatch(int pid, ProcessProbe probe, ThreadCounters counters, boolean bornWhileWatched)
      throws IOException {
    this.pid = pid;
    this.probe = probe;
    this.counters = counters;
    this.bornWhileWatched = bornWhileWatched;
    name = probe.name();
    // Opening is slow, and done here it does not blur the time of the first sample.
    openNewThreads();
  }

  /** Makes it write under a key that was added before the process could be read. */
  void useKey(int key) {
    this.key = key;
    name = "";
  }

  int pid() {
    return pid;
  }

  String name() {
    return name;
  }

  int key() {
    return key;
  }

  /** The CPU time of threads that ended between samples. */
  long exitedNs() {
    return exitedNs;
  }

  /** All the CPU time that samples of this process hold. */
  long accountedNs() {
    return threadsNs + exitedNs;
  }

  long childrenCpuNs() {
    return probe.childrenCpuNs();
  }

  boolean isDead() {
    return probe.isDead();
  }

  /** Writes what changed in the process and its threads. Returns false if it is gone. */
  boolean sample(ThreadWriter writer) throws IOException {
    if (key == UNWRITTEN) {
      key = writer.addProcess(pid, name, probe.commandLine());
    }
    if (!probe.read()) {
      return false;
    }
    long totalNs = probe.cpuNs();
    if (!probe.name().equals(name)) {
      name = probe.name();
      writer.renameProcess(key, name, probe.commandLine());
    }
    long startedNs = sampledBefore ? watchedSinceNs : counters.nowNs();
    boolean anyEnded = sampleThreads(writer, false);
    if (anyEnded || threads.size() != probe.threadCount()) {
      // Twice, because a listing may skip a thread while another one ends.
      openNewThreads();
      openNewThreads();
      sampleThreads(writer, true);
    }
    watchedSinceNs = startedNs;
    if (sampledBefore || bornWhileWatched) {
      exitedNs = Math.max(exitedNs, totalNs - baselineNs - threadsNs);
    } else if (probe.read()) {
      baselineNs = probe.cpuNs() + 2 * counters.tickNs();
    } else {
      return false;
    }
    sampledBefore = true;
    return true;
  }

  /** Ends its threads in the recording. */
  void endThreads(ThreadWriter writer) throws IOException {
    for (WatchedThread thread : threads.values()) {
      end(thread, writer);
    }
    threads.clear();
  }

  @Override
  public void close() throws IOException {
    for (WatchedThread thread : threads.values()) {
      thread.probe.close();
    }
    probe.close();
  }

  private void openNewThreads() throws IOException {
    for (int tid : probe.threadIds()) {
      if (!threads.containsKey(tid)) {
        ThreadProbe opened = probe.openThread(tid);
        if (opened != null) {
          threads.put(tid, new WatchedThread(opened));
        }
      }
    }
  }

  /** Returns whether a thread has ended. */
  private boolean sampleThreads(ThreadWriter writer, boolean onlyNew) throws IOException {
    boolean anyEnded = false;
    for (Iterator<Map.Entry<Integer, WatchedThread>> all = threads.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<Integer, WatchedThread> entry = all.next();
      WatchedThread thread = entry.getValue();
      if (onlyNew && thread.key != UNWRITTEN) {
        continue;
      }
      Reading reading = thread.probe.read();
      if (reading == Reading.GONE) {
        end(thread, writer);
        all.remove();
        anyEnded = true;
      } else if (thread.key == UNWRITTEN) {
        introduce(entry.getKey(), thread, writer);
      } else if (reading == Reading.CHANGED) {
        write(thread, writer);
      }
    }
    return anyEnded;
  }

  private void introduce(int tid, WatchedThread thread, ThreadWriter writer) {
    boolean born = bornWhileWatched || thread.probe.startNs() >= watchedSinceNs;
    thread.name = thread.probe.name();
    thread.cpuNs = born ? 0 : thread.probe.cpuNs();
    thread.key = writer.addThread(pid, tid, thread.name, born);
    write(thread, writer);
  }

  private void write(WatchedThread thread, ThreadWriter writer) {
    ThreadProbe now = thread.probe;
    if (!now.name().equals(thread.name)) {
      thread.name = now.name();
      writer.renameThread(thread.key, thread.name);
    }
    writer.setCounters(
        thread.key, now.cpuNs(), now.userNs(), now.kernelNs(), now.waitNs(), now.switches());
    threadsNs += now.cpuNs() - thread.cpuNs;
    thread.cpuNs = now.cpuNs();
  }

  private static void end(WatchedThread thread, ThreadWriter writer) throws IOException {
    if (thread.key != UNWRITTEN) {
      writer.end(thread.key);
    }
    thread.probe.close();
  }
}
