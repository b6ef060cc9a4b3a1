package org.nightjar.recorder.threads;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.ProcessProbe;

/**
 * Finds what a launched command used after its last sample. The recorder is its parent, and so
 * learns its total, even if it ends before it could be read at all.
 */
final class CommandWatch implements Closeable {
  private final ProcessProbe recorder;
  private final long tickNs;
  private final int pid;
  private final int key;
  private long otherChildrenNs;
  private long knownNs;
  private long exitedNs;

  CommandWatch(
      List<String> words, ThreadSampler.Launch launch, ThreadCounters counters, ThreadWriter writer)
      throws IOException {
    recorder = Objects.requireNonNull(counters.open(KnownProcesses.RECORDER));
    tickNs = counters.tickNs();
    otherChildrenNs = recorder.childrenCpuNs();
    try {
      pid = launch.start();
    } catch (IOException e) {
      recorder.close();
      throw e;
    }
    String program = words.get(0);
    key = writer.addProcess(pid, new File(program).getName(), String.join(" ", words));
  }

  int pid() {
    return pid;
  }

  int key() {
    return key;
  }

  /** Comes before each reading of the command. */
  void readRecorder() throws IOException {
    recorder.read();
  }

  void stillRuns() {
    otherChildrenNs = recorder.childrenCpuNs();
  }

  void accountFor(ProcessWatch ended) {
    knownNs = ended.knownNs();
    exitedNs = ended.exitedNs();
  }

  void end(ThreadWriter writer) throws IOException {
    recorder.read();
    // Two ticks allow for the rounding of the figure that is subtracted.
    long totalNs = recorder.childrenCpuNs() - otherChildrenNs - 2 * tickNs;
    writer.setExitedThreads(key, exitedNs + Math.max(0, totalNs - knownNs));
    writer.end(key);
    close();
  }

  @Override
  public void close() throws IOException {
    recorder.close();
  }
}
