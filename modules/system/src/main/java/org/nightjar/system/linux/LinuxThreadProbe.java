package org.nightjar.system.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.nightjar.system.ThreadCounters.Reading;
import org.nightjar.system.ThreadCounters.ThreadProbe;
import org.nightjar.system.ThreadState;

/** Reads the cheap schedstat every time, and the costly stat only if the thread ran. */
final class LinuxThreadProbe implements ThreadProbe {
  // Another thread can rename one that sleeps, so each is looked at now and then.
  private static final int READS_PER_NAME_CHECK = 64;

  private final Path tasks;
  private final int tid;
  private final ProcFiles.Entry schedstatFile;
  private final ProcFiles.Entry statFile;
  private final ProcStat stat = new ProcStat();
  private int turn;
  private long startNs = -1;
  private long cpuNs;
  private long waitNs;
  private long switches;
  private long userNs;
  private long kernelNs;

  LinuxThreadProbe(ProcFiles files, Path tasks, int tid) {
    schedstatFile = files.entry(tasks.resolve(tid + "/schedstat"));
    statFile = files.entry(tasks.resolve(tid + "/stat"));
    this.tasks = tasks;
    this.tid = tid;
    turn = tid;
  }

  @Override
  public Reading read() throws IOException {
    ByteBuffer text = schedstatFile.read(true);
    if (text == null) {
      return Reading.GONE;
    }
    long newCpuNs = ProcStat.nextNumber(text);
    long newWaitNs = ProcStat.nextNumber(text);
    long newSwitches = ProcStat.nextNumber(text);
    boolean first = startNs < 0;
    boolean ran = newCpuNs != cpuNs || newWaitNs != waitNs || newSwitches != switches;
    if (!first && !ran && ++turn % READS_PER_NAME_CHECK != 0) {
      return Reading.SAME;
    }

    String oldName = stat.name();
    text = statFile.read(ran && !first);
    if (text == null) {
      return Reading.GONE;
    }
    stat.parse(text);
    // The id now belongs to another thread: it was reused, or taken over by one that called exec.
    if (!first && (stat.startNs() != startNs || newCpuNs < cpuNs)) {
      return Reading.GONE;
    }
    if (!first && !ran && stat.name().equals(oldName)) {
      return Reading.SAME;
    }
    startNs = stat.startNs();
    cpuNs = newCpuNs;
    waitNs = Math.max(waitNs, newWaitNs);
    switches = Math.max(switches, newSwitches);
    userNs = Math.max(userNs, stat.userNs());
    kernelNs = Math.max(kernelNs, stat.kernelNs());
    return Reading.CHANGED;
  }

  @Override
  public String name() {
    return stat.name();
  }

  @Override
  public long startNs() {
    return startNs;
  }

  @Override
  public long cpuNs() {
    return cpuNs;
  }

  @Override
  public long userNs() {
    return userNs;
  }

  @Override
  public long kernelNs() {
    return kernelNs;
  }

  @Override
  public long waitNs() {
    return waitNs;
  }

  @Override
  public long switches() {
    return switches;
  }

  @Override
  public ThreadState state() {
    return stat.state();
  }

  @Override
  public String waitChannel() {
    try {
      String function = Files.readString(tasks.resolve(tid + "/wchan"));
      return function.equals("0") ? "" : function;
    } catch (IOException e) {
      return "";
    }
  }

  @Override
  public void close() throws IOException {
    try (statFile) {
      schedstatFile.close();
    }
  }
}
