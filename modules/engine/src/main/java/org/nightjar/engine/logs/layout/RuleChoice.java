package org.nightjar.engine.logs.layout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.layout.Sightings.Sighting;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;

/**
 * Chooses the stamps that start records in free text, among all that a sample has: the spelling and
 * place that explain the most lines, and then those that explain the lines left over.
 */
final class RuleChoice {
  /** These are read even if the sample has none, since a log may change its layout further on. */
  private static final List<DateLayout> ALWAYS_READ =
      List.of(DateLayout.ISO, DateLayout.DAY_FIRST, DateLayout.MONTH_FIRST);

  private static final int MOST_RULES = 5;

  private final List<TimeReading> readings = new ArrayList<>();
  private final Notes notes;
  private int textLines;
  private int unindentedLines;

  /** {@code spellings} is one parser if the user gave the format. */
  RuleChoice(
      Sample sample,
      List<Sample.Line> lines,
      List<StampParser> spellings,
      long modified,
      Notes notes) {
    this.notes = notes;
    StampSurvey survey = new StampSurvey(sample.text, spellings);
    for (Sample.Line line : lines) {
      if (sample.hasText(line)) {
        survey.lookInLine(textLines++, line.start(), line.end());
        unindentedLines += sample.isIndented(line) ? 0 : 1;
      }
    }
    boolean given = spellings.size() == 1;
    long latestPossible = LogLayout.latestPossible(modified);
    for (TimeReading reading : survey.readings(modified)) {
      if (given || (reading.isPlausible(latestPossible) && isFrequent(reading.stamps))) {
        readings.add(reading);
      }
    }
  }

  /** The easier it is to mistake for something else, the more of the lines must have it. */
  private boolean isFrequent(Sightings stamps) {
    int count = stamps.count();
    double share =
        (double) count
            / Math.max(1, stamps.mostly(Sighting::indented) ? textLines : unindentedLines);
    boolean opensLine = stamps.anchor == Places.START && !stamps.mostly(Sighting::indented);
    if (stamps.isUnmistakable()) {
      return opensLine
          || !stamps.mostly(Sighting::inProse)
          || share >= 0.3
          || (count >= 3 && share >= 0.03);
    }
    return opensLine
        ? share >= 0.2 || (count >= 3 && share >= 0.03)
        : share >= (stamps.mostly(Sighting::inProse) ? 0.9 : 0.4);
  }

  /** Empty if the lines have no times. */
  List<StampRule> rules(boolean given) {
    TimeReading main = main();
    if (main == null) {
      return List.of();
    }
    List<StampRule> rules = new ArrayList<>();
    BitSet explained = new BitSet();
    for (TimeReading next = main;
        next != null && rules.size() < MOST_RULES;
        next = further(main, explained)) {
      rules.add(next.rule());
      notes.add(next);
      explained.or(next.stamps.lines);
    }
    if (!given) {
      addAlwaysRead(rules, rules.get(0));
    }
    return rules;
  }

  /** For the plain lines that a log of named fields may have beyond its sample. */
  static List<StampRule> usualRules() {
    List<StampRule> rules = new ArrayList<>();
    ALWAYS_READ.forEach(layout -> rules.add(StampRule.atStart(new TimestampParser(layout))));
    return rules;
  }

  private static void addAlwaysRead(List<StampRule> rules, StampRule main) {
    for (DateLayout layout : ALWAYS_READ) {
      boolean known = false;
      for (StampRule rule : rules) {
        known |=
            rule.anchor() == main.anchor()
                && rule.parser() instanceof TimestampParser usual
                && usual.layout() == layout;
      }
      if (!known) {
        rules.add(main.with(new TimestampParser(layout)));
      }
    }
  }

  private @Nullable TimeReading main() {
    double heaviest = 0;
    for (TimeReading each : readings) {
      heaviest = Math.max(heaviest, weight(each.stamps));
    }
    TimeReading first = null;
    for (TimeReading each : readings) {
      if (weight(each.stamps) >= 0.8 * heaviest
          && (first == null || comesBefore(each.stamps, first.stamps))) {
        first = each;
      }
    }
    if (first == null || first.stamps.isUnmistakable()) {
      return first;
    }
    for (TimeReading each : readings) {
      if (tellsMore(each.stamps, first.stamps)) {
        return each;
      }
    }
    return first;
  }

  private static boolean comesBefore(Sightings one, Sightings other) {
    int order = Integer.compare(one.median(Sighting::column), other.median(Sighting::column));
    return order == 0 ? one.count() > other.count() : order < 0;
  }

  /** Dates inside a few lines are quoted by messages; in many, they are the lines' own. */
  private static double weight(Sightings stamps) {
    boolean indented = stamps.mostly(Sighting::indented);
    double each =
        stamps.mostly(Sighting::inProse)
            ? 0.1
            : stamps.anchor == Places.START && !indented ? 3 : indented ? 0.5 : 1;
    return each * stamps.count();
  }

  /** Whether lines that open with a doubtful time have a whole one too, which then is theirs. */
  private static boolean tellsMore(Sightings whole, Sightings doubtful) {
    if (!whole.isUnmistakable()
        || whole.mostly(Sighting::inProse)
        || doubtful.without(whole.lines).count() * 10 > doubtful.count()) {
      return false;
    }
    DateLayout layout = doubtful.layout();
    return doubtful.parser == CountParser.EPOCH
        ? !agree(whole, doubtful)
        : doubtful.parser == CountParser.ELAPSED || layout == DateLayout.NONE;
  }

  /** The layout of another program that writes to the same file. */
  private @Nullable TimeReading further(TimeReading main, BitSet explained) {
    TimeReading best = null;
    for (TimeReading reading : readings) {
      TimeReading rest = reading.without(explained);
      Sightings stamps = rest.stamps;
      if (stamps.count() == 0 || stamps.mostly(Sighting::inProse)) {
        continue;
      }
      boolean sameSpelling = stamps.isSpelled(main.stamps.parser);
      boolean trusted;
      if (stamps.anchor == Places.START) {
        trusted =
            !stamps.mostly(Sighting::indented)
                && (stamps.isUnmistakable()
                    || sameSpelling
                    || (stamps.count() >= 3 && agree(stamps, main.stamps)));
      } else if (sameSpelling && main.stamps.anchor != Places.START) {
        trusted =
            agree(stamps, main.stamps)
                && stamps.median(Sighting::gaps) <= main.rule().mostGaps() + 1
                && (!stamps.mostly(Sighting::indented) || main.rule().indented());
      } else {
        trusted =
            stamps.isUnmistakable()
                && !stamps.mostly(Sighting::indented)
                && (stamps.anchor == '['
                    || stamps.anchor == Places.INITIAL
                    || stamps.median(Sighting::column) <= 6)
                && agree(stamps, main.stamps);
      }
      if (trusted && (best == null || stamps.count() > best.stamps.count())) {
        best = rest;
      }
    }
    return best;
  }

  /** Whether most of the stamps are near in time to the known one nearest in the file. */
  private static boolean agree(Sightings stamps, Sightings known) {
    return stamps.mostly(
        each -> {
          Sighting nearest =
              Collections.min(
                  known.all,
                  Comparator.comparingInt(other -> Math.abs(other.line() - each.line())));
          long apart = each.time() - nearest.time();
          return (each.hasYear() && nearest.hasYear())
              ? Math.abs(apart) < Nanos.DAY
              : (Math.floorMod(apart + Nanos.HOUR, Nanos.DAY) < 2 * Nanos.HOUR
                  || stamps.isUnmistakable());
        });
  }
}
