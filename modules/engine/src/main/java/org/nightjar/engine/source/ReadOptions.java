package org.nightjar.engine.source;

import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the user wants times read.
 *
 * @param zone for times that name none; if null, the recording's or else the machine's
 * @param zones by the end of an input's path
 * @param shifts nanoseconds, by the end of an input's path
 * @param year of the first record, in logs that have none
 */
public record ReadOptions(
    @Nullable ZoneId zone,
    Map<String, ZoneId> zones,
    Map<String, Long> shifts,
    @Nullable Integer year) {
  public static final ReadOptions DEFAULT = new ReadOptions(null, Map.of(), Map.of(), null);

  /** For an input with no zone or shift of its own. */
  public Timing usual(ZoneId defaultZone) {
    return new Timing(zone == null ? defaultZone : zone, 0, year);
  }

  /** For the input at a path. */
  public Timing timing(String path, Timing otherwise) {
    return new Timing(
        longestMatch(zones, path, otherwise.zone()),
        longestMatch(shifts, path, otherwise.shift()),
        year);
  }

  /** The names given for zones and shifts that none of these paths ends in. */
  public List<String> unusedNames(Collection<String> paths) {
    return Stream.concat(zones.keySet().stream(), shifts.keySet().stream())
        .filter(name -> paths.stream().noneMatch(path -> names(name, path)))
        .toList();
  }

  /** Whether the path ends in the name. "a.log" does not name "data.log", but ".log" names both. */
  private static boolean names(String name, String path) {
    String end = name.replaceAll("^\\./|/$", "");
    int start = path.length() - end.length();
    return !end.isEmpty()
        && path.endsWith(end)
        && (start == 0
            || !Character.isLetterOrDigit(end.charAt(0))
            || !Character.isLetterOrDigit(path.charAt(start - 1)));
  }

  private static <T> T longestMatch(Map<String, T> rules, String path, T otherwise) {
    return rules.entrySet().stream()
        .filter(rule -> names(rule.getKey(), path))
        .max(Comparator.comparingInt(rule -> rule.getKey().length()))
        .map(Map.Entry::getValue)
        .orElse(otherwise);
  }
}
