package org.nightjar.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.saved.Expected;
import org.nightjar.engine.saved.Folders;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.workspace.Wildcards;
import org.nightjar.engine.workspace.Workspace;

/** The files that one word of a command names, such as one side of a comparison. */
record ComparedFiles(String typed, List<Path> files) {
  static ComparedFiles of(String typed) {
    return new ComparedFiles(
        typed, isPlainFolder(typed) ? Folders.within(Path.of(typed)) : Wildcards.expand(typed));
  }

  static boolean isPlainFolder(String typed) {
    return new File(typed).isDirectory() && !Workspace.isRecording(Path.of(typed));
  }

  /** A zone or shift for a file of the other side is no mistake on this one. */
  Workspace open(ReadOptions both, ComparedFiles other, Console console) {
    ReadOptions own = both;
    for (String name : both.unusedNames(paths())) {
      if (!both.unusedNames(other.paths()).contains(name)) {
        own = own.renamed(name, null);
      }
    }
    Setup setup = Setup.of(files, own);
    Workspace workspace = new Workspace(setup.options(), console::warn);
    try {
      if (isPlainFolder(typed)) {
        workspace.addReadable(setup.inputs(), Cancellation.NEVER);
      } else {
        workspace.add(setup.inputs(), Cancellation.NEVER);
      }
      return workspace;
    } catch (RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  /** The findings that a workspace file among them marks as expected. */
  Set<String> expected() {
    return Expected.keysIn(Setup.of(files, ReadOptions.DEFAULT).state());
  }

  private List<String> paths() {
    return files.stream().map(path -> path.toAbsolutePath().normalize().toString()).toList();
  }
}
