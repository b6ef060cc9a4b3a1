package org.nightjar.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

final class LinuxProcesses implements Processes {
  @Override
  public ProcessBuilder detached(List<String> words) {
    return new ProcessBuilder(
        Stream.concat(Stream.of("setsid", "--wait"), words.stream()).toList());
  }

  @Override
  public List<ProcessInfo> list() {
    return Arrays.stream(Proc.ids(Proc.ROOT))
        .mapToObj(this::find)
        .flatMap(Optional::stream)
        .filter(process -> !process.commandLine().isEmpty())
        .toList();
  }

  @Override
  public Optional<ProcessInfo> find(int id) {
    try {
      int pid = ProcStatus.read(Proc.of(id)).processId();
      Path folder = Proc.of(pid);
      return Optional.of(
          new ProcessInfo(
              pid,
              ProcStat.read(folder).name(),
              Proc.commandLine(pid),
              Files.getOwner(folder).getName()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public Descendants descendantsOf(int pid) {
    return new Family(pid);
  }

  /** Reads the parent only of pids that are new, so a quiet machine costs one listing. */
  private static final class Family implements Descendants {
    private final Set<Integer> members = new HashSet<>();
    private int[] seen = new int[0];

    Family(int root) {
      members.add(root);
    }

    @Override
    public List<Integer> findNew() {
      int[] present = Proc.ids(Proc.ROOT);
      Map<Integer, Integer> parents = parentsOfNew(present);
      List<Integer> found = new ArrayList<>();
      // Pids wrap around, so a child may be listed before its parent.
      for (int before = -1; before < found.size(); ) {
        before = found.size();
        parents.forEach(
            (pid, parent) -> {
              if (members.contains(parent) && members.add(pid)) {
                found.add(pid);
              }
            });
      }
      members.removeIf(pid -> Arrays.binarySearch(present, pid) < 0);
      seen = present;
      return found;
    }

    private Map<Integer, Integer> parentsOfNew(int[] present) {
      Map<Integer, Integer> parents = new LinkedHashMap<>();
      for (int pid : present) {
        if (Arrays.binarySearch(seen, pid) < 0) {
          try {
            parents.put(pid, ProcStat.read(Proc.of(pid)).parentPid());
          } catch (IOException e) {
            // It ended since the listing.
          }
        }
      }
      return parents;
    }
  }
}
