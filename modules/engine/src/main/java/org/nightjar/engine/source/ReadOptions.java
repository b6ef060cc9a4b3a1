package org.nightjar.engine.source;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.time.Durations;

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

  /**
   * From words as typed: zones as {@code ZONE} or {@code NAME=ZONE}, shifts as {@code NAME=+1.5s}.
   */
  public static ReadOptions parse(List<String> zones, List<String> shifts, @Nullable Integer year) {
    if (year != null && (year < 1970 || year > 2199)) {
      throw new UsageException("--year takes a year from 1970 to 2199, not " + year + ".");
    }
    ZoneId usual = null;
    Map<String, ZoneId> zoneRules = new HashMap<>();
    for (String rule : zones) {
      int equals = rule.lastIndexOf('=');
      if (equals < 0) {
        usual = parseZone(rule);
      } else {
        zoneRules.put(rule.substring(0, equals), parseZone(rule.substring(equals + 1)));
      }
    }
    Map<String, Long> shiftRules = new HashMap<>();
    for (String rule : shifts) {
      int equals = rule.lastIndexOf('=');
      if (equals < 0) {
        throw new UsageException(
            "--shift needs the input's name too, such as app.log=" + rule + ".");
      }
      shiftRules.put(rule.substring(0, equals), Durations.parse(rule.substring(equals + 1)));
    }
    return new ReadOptions(usual, zoneRules, shiftRules, year);
  }

  public static ZoneId parseZone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(name::equalsIgnoreCase)
          .findAny()
          .map(ZoneId::of)
          .orElseThrow(
              () ->
                  new UsageException(
                      "'"
                          + name
                          + "' is not a time zone; write it like Europe/Berlin, UTC or +02:00."));
    }
  }

  /** The zones as {@link #parse} reads them. */
  public List<String> zoneWords() {
    return Stream.concat(
            Stream.ofNullable(zone).map(ZoneId::getId),
            zones.entrySet().stream().map(rule -> rule.getKey() + "=" + rule.getValue()))
        .toList();
  }

  /** The shifts as {@link #parse} reads them. */
  public List<String> shiftWords() {
    return shifts.entrySet().stream()
        .map(rule -> rule.getKey() + "=" + rule.getValue() + "ns")
        .toList();
  }

  /** These options, with a zone for the inputs whose path ends in {@code name}. */
  public ReadOptions withZone(String name, ZoneId inputZone) {
    Map<String, ZoneId> more = new HashMap<>(zones);
    more.put(name, inputZone);
    return new ReadOptions(zone, more, shifts, year);
  }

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
