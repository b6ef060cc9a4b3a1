package org.nightjar.recorder.logs;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.nightjar.recorder.WrongCallException;
import org.nightjar.recording.common.WildPath;

/** A log's path, any part of which may hold wildcards. */
public final class LogPattern {
  // Rotation packs lines that were recorded already.
  private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|zst|xz|bz2|lz4|zip)$");

  private final WildPath path;
  private final Map<Integer, PathMatcher> wildcards = new HashMap<>();

  public LogPattern(String text) throws WrongCallException {
    if (text.contains("**")) {
      throw new WrongCallException(
          "--log " + text + " uses **; write one * for each level of folders.");
    }
    try {
      // The working folder's own name is never a wildcard, nor is any name that exists.
      path = WildPath.of(Path.of("").toAbsolutePath(), text);
      Path literal = path.start();
      for (int i = 0; i < path.parts().size(); i++) {
        String part = path.parts().get(i);
        if (WildPath.isWild(part) && (hasWildcards() || !WildPath.exists(literal, part))) {
          wildcards.put(i, WildPath.matcher(part));
        } else {
          literal = literal.resolve(part);
        }
      }
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw new WrongCallException(
          "--log " + text + " is not a valid path or wildcard; check its brackets and characters.");
    }
  }

  boolean hasWildcards() {
    return !wildcards.isEmpty();
  }

  /**
   * The paths that match now. Some may not exist, or not be files.
   *
   * @param unreadable is told each folder that may hold more
   */
  List<Path> expand(Consumer<Path> unreadable) {
    List<Path> found = List.of(path.start());
    for (int i = 0; i < path.parts().size(); i++) {
      PathMatcher wildcard = wildcards.get(i);
      List<Path> deeper = new ArrayList<>();
      for (Path folder : found) {
        if (wildcard == null) {
          deeper.add(folder.resolve(path.parts().get(i)));
        } else {
          deeper.addAll(entries(folder, wildcard, unreadable));
        }
      }
      found = deeper;
    }
    return found;
  }

  /** A folder's entries in order of name, but for compressed files; none if it cannot be read. */
  static List<Path> entries(Path folder, PathMatcher names) {
    return entries(folder, names, unreadable -> {});
  }

  private static List<Path> entries(Path folder, PathMatcher names, Consumer<Path> unreadable) {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (names.matches(entry.getFileName()) && !COMPRESSED.matcher(entry.toString()).find()) {
          found.add(entry);
        }
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      // It may be created later.
    } catch (IOException | DirectoryIteratorException e) {
      unreadable.accept(folder);
    }
    Collections.sort(found);
    return found;
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
