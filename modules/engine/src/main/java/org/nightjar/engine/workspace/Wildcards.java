package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.nightjar.engine.InputException;

/** Expands the wildcards that a shell has not. */
public final class Wildcards {
  private static final Pattern WILD = Pattern.compile("[*?\\[]");

  private Wildcards() {}

  /** The matches in order of name; or the path itself, if it exists or has no wildcard. */
  public static List<Path> expand(Path pattern) {
    if (Files.exists(pattern) || !WILD.matcher(pattern.toString()).find()) {
      return List.of(pattern);
    }
    List<Path> matches = List.of(pattern.getRoot() == null ? Path.of("") : pattern.getRoot());
    for (Path part : pattern) {
      matches =
          matches.stream().flatMap(folder -> within(folder, part.toString()).stream()).toList();
    }
    if (matches.isEmpty()) {
      throw new InputException("No file matches " + pattern + ".");
    }
    return matches;
  }

  private static List<Path> within(Path folder, String part) {
    if (Files.exists(folder.resolve(part))) {
      return List.of(folder.resolve(part));
    }
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<Path> matches = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, part)) {
      for (Path entry : entries) {
        if (part.startsWith(".") || !String.valueOf(entry.getFileName()).startsWith(".")) {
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
