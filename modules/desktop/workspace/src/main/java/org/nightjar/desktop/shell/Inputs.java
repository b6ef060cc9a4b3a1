package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.ReadOptions;

/** What a workspace is opened from. Paths are absolute. */
record Inputs(List<Path> paths, ReadOptions options) {
  /** The sample, which the launcher points at. */
  static Inputs sample() {
    return new Inputs(
        List.of(Path.of(System.getProperty("nightjar.sample", "sample"))), ReadOptions.DEFAULT);
  }

  boolean isSample() {
    return paths.equals(sample().paths);
  }

  String title() {
    return Names.ofPaths(paths);
  }

  Inputs plus(List<Path> more) {
    return new Inputs(Stream.concat(paths.stream(), more.stream()).distinct().toList(), options);
  }
}
