package org.nightjar.engine.source;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
 * @param timeFormats of logs, by the end of an input's path, or by "" for every log
 */
public record ReadOptions(
    @Nullable ZoneId zone,
    Map<String, ZoneId> zones,
    Map<String, Long> shifts,
    @Nullable Integer year,
    Map<String, String> timeFormats) {
  public static final ReadOptions DEFAULT =
      new ReadOptions(null, Map.of(), Map.of(), null, Map.of());

  /** Ends advice to give a time format. The desktop puts its own way in its place. */
  public static final String TIME_FORMAT_HINT = "(--time-format)";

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
    return new ReadOptions(usual, zoneRules, shiftRules, year, Map.of());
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
        .map(rule -> rule.getKey() + "=" + Durations.exact(rule.getValue()))
        .toList();
  }

  /** These options, with a zone for the inputs whose path ends in {@code name}. */
  public ReadOptions withZone(String name, ZoneId inputZone) {
    Map<String, ZoneId> more = new HashMap<>(zones);
    more.put(name, inputZone);
    return new ReadOptions(zone, more, shifts, year, timeFormats);
  }

  /** These options, with a shift for the inputs whose path ends in {@code name}. */
  public ReadOptions withShift(String name, long shift) {
    Map<String, Long> more = new HashMap<>(shifts);
    more.put(name, shift);
    return new ReadOptions(zone, zones, more, year, timeFormats);
  }

  /** Both sets of options, where {@code stronger} decides for the inputs that it names. */
  public ReadOptions overruledBy(ReadOptions stronger) {
    return new ReadOptions(
        stronger.zone == null ? zone : stronger.zone,
        overruled(zones, stronger.zones),
        overruled(shifts, stronger.shifts),
        stronger.year == null ? year : stronger.year,
        overruled(timeFormats, stronger.timeFormats));
  }

  private static <T> Map<String, T> overruled(Map<String, T> rules, Map<String, T> stronger) {
    Map<String, T> both = new HashMap<>(rules);
    both.keySet().removeIf(name -> longestMatch(stronger, name).isPresent());
    both.putAll(stronger);
    return both;
  }

  /** These options, with the rules for just this name under another, or left out for null. */
  public ReadOptions renamed(String name, @Nullable String to) {
    return new ReadOptions(
        zone,
        renamed(zones, name, to),
        renamed(shifts, name, to),
        year,
        renamed(timeFormats, name, to));
  }

  private static <T> Map<String, T> renamed(
      Map<String, T> rules, String name, @Nullable String to) {
    Map<String, T> changed = new HashMap<>(rules);
    T rule = changed.remove(name);
    if (rule != null && to != null) {
      changed.put(to, rule);
    }
    return changed;
  }

  /** These options, with a time format for the inputs of that name, or with none if it is null. */
  public ReadOptions withTimeFormat(String name, @Nullable String format) {
    Map<String, String> changed = new HashMap<>(timeFormats);
    changed.compute(name, (key, old) -> format);
    return new ReadOptions(zone, zones, shifts, year, changed);
  }

  /**
   * These options, with time formats as typed: {@code FORMAT}, {@code =FORMAT} or {@code
   * NAME=FORMAT}.
   */
  public ReadOptions withTimeFormatWords(List<String> words) {
    ReadOptions options = this;
    for (String word : words) {
      int equals = word.indexOf('=');
      // In the layout "ts=%d level=%p", the first word is no name.
      boolean named =
          equals >= 0 && !word.matches("[^=]*%.*|'.*|(ts|time|timestamp|date|level)=.*%.*");
      String format = named ? word.substring(equals + 1) : word;
      if (format.isBlank()) {
        throw new UsageException("--time-format needs a pattern, such as 'dd.MM.yyyy HH:mm:ss'.");
      }
      options = options.withTimeFormat(named ? word.substring(0, equals) : "", format);
    }
    return options;
  }

  /** The time formats as {@link #withTimeFormatWords} reads them. */
  public List<String> timeFormatWords() {
    return timeFormats.entrySet().stream()
        .map(rule -> rule.getKey() + "=" + rule.getValue())
        .toList();
  }

  /** For an input with no zone or shift of its own. */
  public Timing usual(ZoneId defaultZone) {
    return new Timing(
        zone == null ? defaultZone : zone, /* ownZone= */ false, 0, year, timeFormats.get(""));
  }

  /** For the input at a path. */
  public Timing timing(String path, Timing otherwise) {
    return new Timing(
        longestMatch(zones, path).orElse(otherwise.zone()),
        longestMatch(zones, path).isPresent() || otherwise.ownZone(),
        longestMatch(shifts, path).orElse(otherwise.shift()),
        year,
        longestMatch(timeFormats, path).orElse(otherwise.timeFormat()));
  }

  /** The names given for zones, shifts and formats that none of these paths ends in. */
  public List<String> unusedNames(Collection<String> paths) {
    return Stream.of(zones.keySet(), shifts.keySet(), timeFormats.keySet())
        .flatMap(Set::stream)
        .filter(name -> !name.isEmpty())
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

  private static <T> Optional<T> longestMatch(Map<String, T> rules, String path) {
    return rules.entrySet().stream()
        .filter(rule -> names(rule.getKey(), path))
        .max(Comparator.comparingInt(rule -> rule.getKey().length()))
        .map(Map.Entry::getValue);
  }
}
