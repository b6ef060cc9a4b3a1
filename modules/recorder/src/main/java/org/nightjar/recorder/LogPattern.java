package org.nightjar.recorder;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A log's path, any part of which may hold wildcards. */
final class LogPattern {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  // Rotation packs lines that were recorded already.
  private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|zst|xz|bz2|lz4|zip)$");

  private final Path path;
  private final Map<Integer, PathMatcher> wildcards = new HashMap<>();

  LogPattern(String text) throws WrongCallException {
    if (text.contains("**")) {
      throw new WrongCallException(
          "--log " + text + " uses **; write one * for each level of folders.");
    }
    try {
      Path given = Path.of(text);
      path = given.toAbsolutePath();
      // The working folder's own name is never a wildcard, nor is any name that exists.
      int first = path.getNameCount() - given.getNameCount();
      for (int i = first; i < path.getNameCount(); i++) {
        String part = path.getName(i).toString();
        if (WILDCARD.matcher(part).find()
            && !Files.exists(root().resolve(path.subpath(0, i + 1)))) {
          wildcards.put(i, path.getFileSystem().getPathMatcher("glob:" + part));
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

  /** The paths that match now. Some may not exist, or not be files. */
  List<Path> expand() {
    if (!hasWildcards()) {
      return List.of(path);
    }
    List<Path> found = List.of(root());
    for (int i = 0; i < path.getNameCount(); i++) {
      PathMatcher wildcard = wildcards.get(i);
      List<Path> deeper = new ArrayList<>();
      for (Path folder : found) {
        if (wildcard == null) {
          deeper.add(folder.resolve(path.getName(i)));
        } else {
          deeper.addAll(entries(folder, wildcard));
        }
      }
      found = deeper;
    }
    return found;
  }

  /** A folder's entries in order of name, but for compressed files; none if it cannot be read. */
  static List<Path> entries(Path folder, PathMatcher names) {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (names.matches(entry.getFileName()) && !COMPRESSED.matcher(entry.toString()).find()) {
          found.add(entry);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // It may be created, or opened to this user, later.
    }
    Collections.sort(found);
    return found;
  }

  private Path root() {
    return Objects.requireNonNull(path.getRoot());
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
