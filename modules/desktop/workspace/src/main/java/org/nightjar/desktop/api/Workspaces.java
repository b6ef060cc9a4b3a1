package org.nightjar.desktop.api;

import java.nio.file.Path;
import java.util.List;
import org.nightjar.engine.source.ReadOptions;
import org.openide.util.Lookup;

/** Opens workspaces. */
public interface Workspaces {
  static Workspaces get() {
    return Lookup.getDefault().lookup(Workspaces.class);
  }

  /** Opens files and recording folders together in a new workspace. A failure becomes a message. */
  void open(List<Path> inputs, ReadOptions options);
}
