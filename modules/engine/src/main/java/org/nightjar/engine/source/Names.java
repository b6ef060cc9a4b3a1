package org.nightjar.engine.source;

import java.nio.file.Path;
import java.util.List;

/** Short names for inputs. */
public final class Names {
  private Names() {}

  /** The last part of a path, which may be another system's. */
  public static String of(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /** As {@link #ofSeveral}, where "." is called by its name and "-" is standard input. */
  public static String ofPaths(List<Path> paths) {
    return ofSeveral(
        paths.stream()
            .map(
                path ->
                    path.toString().equals("-")
                        ? "standard input"
                        : path.toAbsolutePath().normalize().toString())
            .toList());
  }

  /** Such as "a.pcap and 2 more". */
  public static String ofSeveral(List<String> paths) {
    return of(paths.get(0)) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
  }
}
