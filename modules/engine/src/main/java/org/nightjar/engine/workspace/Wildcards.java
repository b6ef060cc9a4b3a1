package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.nightjar.engine.InputException;
import org.nightjar.recording.common.WildPath;

/** Expands the wildcards that a shell has not. */
public final class Wildcards {
  private Wildcards() {}

  public static List<Path> expand(String typed) {
    return expand(Path.of(""), typed);
  }

  /** The matches in order of name; or the path itself, if it exists or has no wildcard. */
  public static List<Path> expand(Path workingFolder, String typed) {
    WildPath pattern;
    try {
      pattern = WildPath.of(workingFolder, typed);
    } catch (InvalidPathException e) {
      throw new InputException(typed + " is not a path: " + e.getReason() + ".");
    }
    List<Path> matches = List.of(pattern.start());
    for (String part : pattern.parts()) {
      matches = matches.stream().flatMap(folder -> within(folder, part).stream()).toList();
    }
    if (matches.isEmpty()) {
      throw new InputException("No file matches " + typed + ".");
    }
    return matches;
  }

  private static List<Path> within(Path folder, String part) {
    if (WildPath.exists(folder, part)) {
      return List.of(folder.resolve(part));
    }
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<Path> matches = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      PathMatcher names = WildPath.matcher(part);
      for (Path entry : entries) {
        if (names.matches(entry.getFileName())) {
          matches.add(entry);
        }
      }
    } catch (PatternSyntaxException e) {
      return List.of();
    } catch (IOException e) {
      throw InputException.reading(folder, e);
    }
    Collections.sort(matches);
    return matches;
  }
}
