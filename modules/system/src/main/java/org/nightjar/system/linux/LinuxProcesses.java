package org.nightjar.system.linux;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.nightjar.system.Invocation;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.Processes;

final class LinuxProcesses implements Processes {
  @Override
  public List<ProcessInfo> list() {
    return Arrays.stream(ids())
        .mapToObj(this::find)
        .flatMap(Optional::stream)
        .filter(process -> !process.invocation().words().isEmpty())
        .toList();
  }

  @Override
  public Optional<ProcessInfo> find(int id) {
    try {
      int pid = ProcStatus.read(Proc.of(id)).processId();
      String user = Files.getOwner(Proc.of(pid)).getName();
      return invocationOf(pid).map(invocation -> new ProcessInfo(pid, invocation, user));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public int[] ids() {
    return Proc.ids(Proc.ROOT);
  }

  @Override
  public int newestId() throws IOException {
    String load = Files.readString(Proc.ROOT.resolve("loadavg")).strip();
    return Integer.parseInt(load.substring(load.lastIndexOf(' ') + 1));
  }

  @Override
  public int parentOf(int pid) {
    try {
      return ProcStat.read(Proc.of(pid)).parentPid();
    } catch (IOException e) {
      return 0;
    }
  }

  @Override
  public Optional<Invocation> invocationOf(int pid) {
    try {
      return Optional.of(new Invocation(ProcStat.read(Proc.of(pid)).name(), Proc.words(pid)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
