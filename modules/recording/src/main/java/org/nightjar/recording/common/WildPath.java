package org.nightjar.recording.common;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A typed path, cut where its wildcards begin. It cannot be a {@link Path}, which on Windows holds
 * no * or ?.
 *
 * @param parts the names after {@code start}; none if it has no wildcard
 */
public record WildPath(Path start, List<String> parts) {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /**
   * Cuts a path that, if relative, starts in {@code folder}.
   *
   * @throws InvalidPathException if what comes before the wildcards is no path
   */
  public static WildPath of(Path folder, String typed) {
    Matcher first = WILDCARD.matcher(typed);
    if (!first.find()) {
      return new WildPath(folder.resolve(typed), List.of());
    }
    String slashed = typed.replace(File.separatorChar, '/');
    int cut = slashed.lastIndexOf('/', first.start()) + 1;
    return new WildPath(
        folder.resolve(typed.substring(0, cut)), Arrays.asList(slashed.substring(cut).split("/+")));
  }

  public static boolean isWild(String part) {
    return WILDCARD.matcher(part).find();
  }

  /**
   * Judges file names by one part. As in a shell, only a dot matches a leading dot.
   *
   * @throws PatternSyntaxException if its brackets do not pair
   */
  public static PathMatcher matcher(String part) {
    PathMatcher glob = FileSystems.getDefault().getPathMatcher("glob:" + part);
    return name -> (part.startsWith(".") || !name.toString().startsWith(".")) && glob.matches(name);
  }

  /** Whether a folder has an entry of exactly this name, which may be one that none can have. */
  public static boolean exists(Path folder, String name) {
    return new File(folder.toAbsolutePath().toFile(), name).exists();
  }

  @Override
  public String toString() {
    return new File(start.toFile(), String.join(File.separator, parts)).getPath();
  }
}
