package org.nightjar.system.windows;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.nightjar.system.Invocation;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.Processes;
import org.nightjar.system.windows.WindowsSnapshot.Listed;

record WindowsProcesses(WindowsSnapshot.Camera camera) implements Processes {
  @Override
  public List<ProcessInfo> list() {
    WindowsSnapshot all = camera.recent();
    return Arrays.stream(all.pids())
        .mapToObj(pid -> describe(Objects.requireNonNull(all.process(pid))))
        .toList();
  }

  @Override
  public Optional<ProcessInfo> find(int id) {
    return Optional.ofNullable(camera.find(id))
        .or(() -> ownerOfThread(id))
        .map(WindowsProcesses::describe);
  }

  private Optional<Listed> ownerOfThread(int tid) {
    WindowsSnapshot all = camera.recent();
    return Arrays.stream(all.pids())
        .mapToObj(pid -> Objects.requireNonNull(all.process(pid)))
        .filter(process -> process.threads().containsKey(tid))
        .findAny();
  }

  @Override
  public int[] ids() {
    return camera.recent().pids();
  }

  /** Windows hands out ids in no order, so this is only a number that changes with them. */
  @Override
  public int newestId() {
    return Arrays.hashCode(ids());
  }

  @Override
  public int parentOf(int pid) {
    Listed process = camera.recent().process(pid);
    return process == null ? 0 : process.parentPid();
  }

  @Override
  public Optional<Invocation> invocationOf(int pid) {
    return Optional.ofNullable(camera.recent().process(pid)).map(WindowsProcesses::invocationOf);
  }

  static Invocation invocationOf(Listed process) {
    List<String> words = WindowsCommandLines.of(process.pid());
    return new Invocation(nameOf(process), words.isEmpty() ? List.of(process.image()) : words);
  }

  static String nameOf(Listed process) {
    return Invocation.withoutExe(process.image());
  }

  private static ProcessInfo describe(Listed process) {
    String user = ProcessHandle.of(process.pid()).flatMap(found -> found.info().user()).orElse("");
    return new ProcessInfo(
        process.pid(), invocationOf(process), user.substring(user.indexOf('\\') + 1));
  }
}
