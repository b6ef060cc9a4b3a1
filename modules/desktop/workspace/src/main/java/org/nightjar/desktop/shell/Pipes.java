package org.nightjar.desktop.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.nightjar.engine.InputException;

/** Keeps pipes and devices out of the desktop, since nothing can end a wait for a silent one. */
final class Pipes {
  private Pipes() {}

  /** The other paths. If there are none it throws, and else tells of each that it leaves out. */
  static List<Path> leftOut(List<Path> paths, Consumer<String> warnings) {
    List<Path> pipes = paths.stream().filter(Pipes::isOne).toList();
    if (!pipes.isEmpty() && pipes.size() == paths.size()) {
      throw new InputException(refusal(pipes.get(0)));
    }
    pipes.forEach(pipe -> warnings.accept(refusal(pipe)));
    return paths.stream().filter(path -> !pipes.contains(path)).toList();
  }

  private static boolean isOne(Path path) {
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }

  private static String refusal(Path pipe) {
    return pipe
        + " is a pipe or a device, which only commands read; save it to a file and open that.";
  }
}
