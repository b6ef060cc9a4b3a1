package org.nightjar.system;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class LinuxThreadCounters implements ThreadCounters {
  private static final Pattern OPEN_FILES = Pattern.compile("Max open files +(\\d+)");

  private final ProcFiles files;

  LinuxThreadCounters(long descriptorBudget) {
    files = new ProcFiles(descriptorBudget);
  }

  static LinuxThreadCounters create() throws IOException {
    if (!Files.exists(Proc.ROOT.resolve("self/schedstat"))) {
      throw new IOException(
          "This kernel has no /proc/PID/schedstat, so threads cannot be recorded; it needs"
              + " CONFIG_SCHED_INFO.");
    }
    // The other half is left for logs, captures and the JVM.
    Matcher limit = OPEN_FILES.matcher(Files.readString(Proc.ROOT.resolve("self/limits")));
    return new LinuxThreadCounters(limit.find() ? Long.parseLong(limit.group(1)) / 2 : 0);
  }

  @Override
  public long tickNs() {
    return Proc.TICK_NS;
  }

  @Override
  public long nowNs() throws IOException {
    // Seconds with two decimals, which are ticks once the point is gone.
    String uptime = Files.readString(Proc.ROOT.resolve("uptime"));
    return Long.parseLong(uptime.substring(0, uptime.indexOf(' ')).replace(".", "")) * Proc.TICK_NS;
  }

  @Override
  public @Nullable ProcessProbe open(int pid) throws IOException {
    ProcessProbe probe = new LinuxProcessProbe(files, pid);
    if (probe.read()) {
      return probe;
    }
    probe.close();
    return null;
  }
}
