package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;
import org.nightjar.engine.time.TimestampParser.Fractions;

/** One way to read the times of a sample, and the other order of day and month that would fit. */
final class TimeReading {
  private static final int GAPS_BEYOND_USUAL = 3;

  final byte[] text;
  final Sightings stamps;
  final @Nullable Sightings alternative;

  TimeReading(byte[] text, Sightings stamps, @Nullable Sightings alternative) {
    this.text = text;
    this.stamps = stamps;
    this.alternative = alternative;
  }

  TimeReading without(BitSet lines) {
    return new TimeReading(text, stamps.without(lines), alternative);
  }

  /** Whether numbers that only look like times also behave like them. */
  boolean isPlausible(long latestPossible) {
    int steps = stamps.count() - 1;
    if (stamps.parser == CountParser.EPOCH) {
      return stamps.mostly(each -> each.time() < latestPossible)
          && stamps.steps(step -> Math.abs(step) < 31 * Nanos.DAY) * 4 >= steps * 3;
    }
    if (stamps.parser == CountParser.SPREADSHEET) {
      return false;
    }
    if (stamps.parser == CountParser.ELAPSED) {
      return stamps.steps(step -> step >= 0) * 5 >= steps * 4
          && stamps.mostly(
              each -> text[each.end()] == ']' || (text[each.end()] == ':' && each.column() == 0));
    }
    // Four bare digits before a time of day are mostly a process id.
    return stamps.layout() != DateLayout.COMPACT_MONTH_DAY
        || stamps.isUnmistakable()
        || stamps.mostly(each -> text[each.start()] == '0' || text[each.start() + 4] == '/');
  }

  /** The parser, told what the sample shows of the digits after the seconds. */
  StampParser parser() {
    if (!(stamps.parser instanceof TimestampParser parser)) {
      return stamps.parser;
    }
    Fractions fractions =
        stamps.count(each -> each.commaDigits() % 3 != 0 && each.commaDigits() != 7) > 0
                && !hasCommaFractionsOfOneWidth()
            ? Fractions.NOT_AFTER_COMMA
            : stamps.count(this::endsInColonMillis) * 4 > stamps.count()
                ? Fractions.UNPADDED_MILLIS
                : Fractions.USUAL;
    return new TimestampParser(parser.layout(), fractions);
  }

  /** As in the hundredths that Windows writes in Europe. */
  private boolean hasCommaFractionsOfOneWidth() {
    int width = stamps.all.get(0).commaDigits();
    return stamps.count(each -> each.commaDigits() != width || text[each.end()] == ',') == 0;
  }

  private boolean endsInColonMillis(Sightings.Sighting stamp) {
    int digitsAt = stamp.end() - 3;
    return digitsAt > stamp.start()
        && text[digitsAt - 1] == ':'
        && Ascii.afterDigits(text, digitsAt, stamp.end()) == stamp.end();
  }

  StampRule rule() {
    int usual = stamps.median(Sightings.Sighting::gaps);
    int fewest = usual;
    int most = usual;
    for (Sightings.Sighting each : stamps.all) {
      fewest = Math.min(fewest, each.gaps());
      most = each.gaps() <= usual + GAPS_BEYOND_USUAL ? Math.max(most, each.gaps()) : most;
    }
    // A mark of its own tells a stamp even after more words than the sample had, such as proxies.
    boolean marked = stamps.anchor > 0 && "[|=".indexOf(stamps.anchor) >= 0;
    boolean indented =
        stamps.count(Sightings.Sighting::indented) * (stamps.anchor == Places.START ? 2 : 20)
            > stamps.count();
    return new StampRule(
        parser(), stamps.anchor, fewest, marked ? most + GAPS_BEYOND_USUAL : most, indented);
  }

  String example() {
    Sightings.Sighting first = stamps.all.get(0);
    Stamp stamp = new Stamp();
    int end = parser().parse(text, first.start(), first.end(), stamp) ? stamp.end() : first.end();
    return new String(text, first.start(), end - first.start(), UTF_8);
  }
}
