package org.nightjar.system.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.Invocation;
import org.nightjar.system.Jvm;
import org.nightjar.system.ProcessResources;
import org.nightjar.system.ThreadCounters.ProcessProbe;
import org.nightjar.system.ThreadCounters.Reading;
import org.nightjar.system.ThreadCounters.ThreadProbe;

final class LinuxProcessProbe implements ProcessProbe {
  private final ProcFiles files;
  private final LinuxListeners listeners;
  private final int pid;
  private final Path tasks;
  private final ProcFiles.Entry statFile;
  private final ProcStat stat = new ProcStat();
  private long startNs = -1;

  LinuxProcessProbe(ProcFiles files, LinuxListeners listeners, int pid) {
    this.listeners = listeners;
    this.files = files;
    this.pid = pid;
    tasks = Proc.of(pid).resolve("task");
    statFile = files.entry(Proc.of(pid).resolve("stat"));
  }

  @Override
  public boolean read() throws IOException {
    ByteBuffer text = statFile.read(true);
    if (text == null) {
      return false;
    }
    stat.parse(text);
    if (startNs < 0) {
      startNs = stat.startNs();
    }
    return stat.startNs() == startNs;
  }

  @Override
  public boolean isDead() {
    // The state is the main thread's, which may end before the others.
    return stat.isDead() && stat.threadCount() <= 1;
  }

  @Override
  public String name() {
    return stat.name();
  }

  @Override
  public Invocation invocation() {
    return new Invocation(name(), Proc.words(pid));
  }

  @Override
  public int parentPid() {
    return stat.parentPid();
  }

  @Override
  public long startNs() {
    return startNs;
  }

  @Override
  public ProcessResources resources() {
    return new LinuxResources(pid, listeners);
  }

  @Override
  public Jvm jvm() {
    return new LinuxJvm(pid, startNs);
  }

  @Override
  public long cpuNs() {
    return stat.userNs() + stat.kernelNs();
  }

  @Override
  public long childrenCpuNs() {
    return stat.childrenCpuNs();
  }

  @Override
  public int threadCount() {
    return stat.threadCount();
  }

  @Override
  public int[] threadIds() {
    return Proc.ids(tasks);
  }

  @Override
  public @Nullable ThreadProbe openThread(int tid) throws IOException {
    ThreadProbe probe = new LinuxThreadProbe(files, tasks, tid);
    if (probe.read() != Reading.GONE) {
      return probe;
    }
    probe.close();
    return null;
  }

  @Override
  public void close() throws IOException {
    statFile.close();
  }
}
