package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;

/** Chooses the named fields that hold the records' times, by their keys and their values. */
final class TimeFieldChoice {
  private record Candidate(
      String key, String secondKey, TimeField.Second second, TimeReading reading) {}

  private static final int MOST_KEYS_TRIED = 200;
  private static final int MOST_FIELDS = 3;
  private static final int LONGEST_STAMP = 80;

  private final List<Map<String, String>> records;
  private final List<StampParser> spellings;
  private final long modified;
  private final List<Candidate> candidates = new ArrayList<>();

  /** {@code records} hold each sampled record's values by key, in the order of {@code keys}. */
  TimeFieldChoice(
      List<Map<String, String>> records,
      List<String> keys,
      List<StampParser> spellings,
      long modified) {
    this.records = records;
    this.spellings = spellings;
    this.modified = modified;
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      if (i >= MOST_KEYS_TRIED && Role.TIME.rank(key) < 0) {
        continue;
      }
      String next = i + 1 < keys.size() ? keys.get(i + 1) : "";
      String clock = Role.bare(key).equals("date") ? named("time", keys, next) : next;
      boolean mayBeCount = i == 0 || soundsLikeTime(key);
      if (!consider(key, clock, TimeField.Second.TIME_OF_DAY, false)) {
        boolean nanos = Role.bare(key).contains("second") && Role.bare(next).contains("nano");
        consider(
            key, next, nanos ? TimeField.Second.NANOSECONDS : TimeField.Second.NOTHING, mayBeCount);
      }
    }
  }

  private static String named(String wanted, List<String> keys, String otherwise) {
    return keys.stream().filter(key -> Role.bare(key).equals(wanted)).findFirst().orElse(otherwise);
  }

  private static boolean soundsLikeTime(String key) {
    String bare = Role.bare(key);
    return Role.TIME.rank(key) >= 0
        || bare.contains("time")
        || bare.contains("date")
        || bare.contains("epoch")
        || bare.startsWith("ts")
        || key.endsWith("_ts")
        || key.endsWith("_at")
        || key.endsWith("At");
  }

  private boolean consider(
      String key, String secondKey, TimeField.Second second, boolean mayBeCount) {
    Slice text = new Slice();
    int[] starts = new int[records.size() + 1];
    for (int i = 0; i < records.size(); i++) {
      byte[] value = value(records.get(i), key, secondKey, second).getBytes(UTF_8);
      text.append(value, 0, value.length);
      text.append('\n');
      starts[i + 1] = text.length();
    }
    StampSurvey survey = new StampSurvey(text.bytes(), spellings);
    for (int i = 0; i < records.size(); i++) {
      if (starts[i + 1] - starts[i] > 5) {
        survey.lookInValue(i, starts[i], starts[i + 1] - 1);
      }
    }
    TimeReading best = null;
    for (TimeReading each : survey.readings(modified)) {
      boolean fits = spellings.size() == 1 || isTime(key, each, mayBeCount);
      if (fits && (best == null || each.stamps.count() > best.stamps.count())) {
        best = each;
      }
    }
    if (best != null) {
      candidates.add(new Candidate(key, secondKey, second, best));
    }
    return best != null;
  }

  /** The less its values look like times, the more its key must say that they are. */
  private boolean isTime(String key, TimeReading reading, boolean mayBeCount) {
    Sightings stamps = reading.stamps;
    boolean named = Role.TIME.rank(key) >= 0;
    if (stamps.parser == CountParser.EPOCH) {
      return mayBeCount && (named || reading.isPlausible(LogLayout.latestPossible(modified)));
    }
    if (stamps.parser == CountParser.SPREADSHEET) {
      return named
          && stamps.count() == records.size()
          && stamps.mostly(each -> each.end() - each.start() > 9);
    }
    return stamps.isUnmistakable() || (mayBeCount && stamps.parser != CountParser.ELAPSED);
  }

  private static String value(
      Map<String, String> record, String key, String secondKey, TimeField.Second second) {
    String value = record.getOrDefault(key, "");
    if (second == TimeField.Second.TIME_OF_DAY) {
      String clock = record.getOrDefault(secondKey, "");
      boolean bothParts =
          value.indexOf(':') < 0
              && value.length() >= 5
              && clock.length() >= 5
              && Ascii.isDigit(clock.charAt(0))
              && (clock.indexOf(':') > 0 || soundsLikeTime(secondKey));
      value = bothParts ? value + " " + clock : "";
    }
    return value.length() > LONGEST_STAMP ? "" : value;
  }

  /** The best field, then those that serve the records it leaves. Empty if there is none. */
  List<TimeField> fields(Notes notes) {
    List<TimeField> fields = new ArrayList<>();
    BitSet explained = new BitSet();
    while (fields.size() < MOST_FIELDS) {
      Candidate best = null;
      for (Candidate each : candidates) {
        boolean eligible = fields.isEmpty() || Role.TIME.rank(each.key) >= 0;
        if (eligible && score(each, explained) > (best == null ? 0 : score(best, explained))) {
          best = each;
        }
      }
      if (best == null) {
        break;
      }
      List<StampParser> parsers = new ArrayList<>(List.of(best.reading.parser()));
      if (spellings.size() > 1) {
        parsers.addAll(List.of(new TimestampParser(DateLayout.ISO), CountParser.EPOCH));
      }
      fields.add(new TimeField(best.key, best.secondKey, best.second, parsers));
      notes.add(best.reading);
      explained.or(best.reading.stamps.lines);
    }
    return fields;
  }

  /** The records it explains count most; then how much it tells, and how well its key fits. */
  private static double score(Candidate candidate, BitSet explained) {
    Sightings stamps = candidate.reading.stamps;
    int rank = candidate.second == TimeField.Second.TIME_OF_DAY ? 0 : Role.TIME.rank(candidate.key);
    double byKey = rank >= 0 ? 2 - rank / 200.0 : soundsLikeTime(candidate.key) ? 1.2 : 1;
    return stamps.without(explained).count()
        * byKey
        * (stamps.layout() == DateLayout.NONE ? 0.3 : 1);
  }
}
