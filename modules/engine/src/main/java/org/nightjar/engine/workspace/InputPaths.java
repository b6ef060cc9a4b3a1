package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.saved.WorkspaceFile;

/** The paths given to a workspace, so that none is read twice or written over. */
final class InputPaths {
  private final Set<Path> given = ConcurrentHashMap.newKeySet();
  private final Set<Path> read = new HashSet<>();

  boolean isEmpty() {
    return given.isEmpty();
  }

  boolean isRead(Path path) {
    return read.contains(identity(path));
  }

  /** Those that are not being read, each file once. One that was skipped before is among them. */
  List<Path> unread(List<Path> paths) {
    Map<Path, Path> fresh = new LinkedHashMap<>();
    paths.forEach(path -> fresh.putIfAbsent(identity(path), path));
    fresh.keySet().removeAll(read);
    return List.copyOf(fresh.values());
  }

  void add(Collection<Path> paths, Set<Path> skipped) {
    for (Path path : paths) {
      Path identity = identity(path);
      given.add(identity);
      if (!skipped.contains(path)) {
        read.add(identity);
      }
    }
  }

  void checkNotAnInput(Path output) {
    Path target = identity(output);
    if (given.contains(target) && Files.isRegularFile(target)) {
      throw new UsageException(output + " is one of the inputs; write to another file.");
    }
    if (WorkspaceFile.isOne(target)) {
      throw new UsageException(output + " is a workspace file; write to another file.");
    }
    for (Path input : given) {
      // What lies at the top of a recording has no ending, so an export with one can go there.
      boolean beside =
          input.equals(target.getParent()) && String.valueOf(target.getFileName()).contains(".");
      if (Files.isDirectory(input) && target.startsWith(input) && !beside) {
        throw new UsageException(
            output + " would be among a recording's own files; write it elsewhere.");
      }
    }
  }

  /** One name for a file however it is reached, as far as the path exists. */
  private static Path identity(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException e) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : identity(parent).resolve(absolute.getFileName());
    }
  }
}
