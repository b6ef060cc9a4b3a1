package org.nightjar.engine.source;

import java.nio.file.Path;

/** What a workspace lends to its sources. Safe across threads. */
public interface Surroundings {
  /** Tells the user of something that reading went past. A sentence is told only once. */
  void warn(String sentence);

  /** A new name for a private file, which goes when the workspace closes. */
  Path scratchFile();
}
