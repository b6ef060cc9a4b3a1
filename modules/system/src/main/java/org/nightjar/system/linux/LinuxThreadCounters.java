package org.nightjar.system.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.ThreadCounters;

final class LinuxThreadCounters implements ThreadCounters {
  private static final Pattern OPEN_FILES = Pattern.compile("Max open files +(\\d+)");

  private final ProcFiles files;
  private final LinuxListeners listeners = new LinuxListeners();

  LinuxThreadCounters(long descriptorBudget) {
    files = new ProcFiles(descriptorBudget);
  }

  static LinuxThreadCounters create() throws IOException {
    requireCounting(Proc.ROOT.resolve("self/schedstat"));
    // The other half is left for logs, captures and the JVM.
    Matcher limit = OPEN_FILES.matcher(Files.readString(Proc.ROOT.resolve("self/limits")));
    return new LinuxThreadCounters(limit.find() ? Long.parseLong(limit.group(1)) / 2 : 0);
  }

  /** Takes the file of a thread that has run. */
  static void requireCounting(Path schedstat) throws IOException {
    if (!Files.exists(schedstat)) {
      throw new IOException(
          "This kernel has no /proc/PID/schedstat, so threads cannot be recorded; it needs"
              + " CONFIG_SCHED_INFO.");
    }
    if (Files.readString(schedstat).strip().equals("0 0 0")) {
      throw new IOException(
          "This kernel leaves /proc/PID/schedstat at zero, so threads cannot be recorded; boot it"
              + " without nodelayacct.");
    }
  }

  @Override
  public long tickNs() {
    return Proc.TICK_NS;
  }

  @Override
  public MachineTime machineTime() throws IOException {
    Path file = Proc.ROOT.resolve("stat");
    ByteBuffer text = Objects.requireNonNull(files.entry(file).read(false));
    text.position("cpu  ".length());
    long busy = ProcStat.nextNumber(text) + ProcStat.nextNumber(text) + ProcStat.nextNumber(text);
    long idle = ProcStat.nextNumber(text);
    long ioWait = ProcStat.nextNumber(text);
    long interrupts = ProcStat.nextNumber(text) + ProcStat.nextNumber(text);
    return new MachineTime(busy + interrupts, idle, ioWait, ProcStat.nextNumber(text));
  }

  @Override
  public long nowNs() throws IOException {
    return Proc.uptimeNs();
  }

  @Override
  public @Nullable ProcessProbe open(int pid) throws IOException {
    ProcessProbe probe = new LinuxProcessProbe(files, listeners, pid);
    if (probe.read()) {
      return probe;
    }
    probe.close();
    return null;
  }
}
