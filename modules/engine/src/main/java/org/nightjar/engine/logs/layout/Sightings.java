package org.nightjar.engine.logs.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.ClockFirstParser;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;

/** The stamps of a sample that have one spelling and one anchor, at most one for each line. */
final class Sightings {
  /**
   * @param column the stamp's distance from the start of its line
   * @param inProse whether a sentence leads up to it, so that it is probably being quoted
   */
  record Sighting(
      int line,
      int column,
      int gaps,
      boolean indented,
      boolean inProse,
      long time,
      boolean hasYear,
      int start,
      int end,
      int commaDigits) {}

  final StampParser parser;
  final int anchor;
  final List<Sighting> all = new ArrayList<>();
  final BitSet lines = new BitSet();

  Sightings(StampParser parser, int anchor) {
    this.parser = parser;
    this.anchor = anchor;
  }

  void add(Sighting sighting) {
    if (!lines.get(sighting.line)) {
      lines.set(sighting.line);
      all.add(sighting);
    }
  }

  Sightings without(BitSet otherLines) {
    Sightings rest = new Sightings(parser, anchor);
    for (Sighting each : all) {
      if (!otherLines.get(each.line)) {
        rest.add(each);
      }
    }
    return rest;
  }

  @SuppressWarnings("ReferenceEquality") // Each spelling is one object.
  boolean isSpelled(StampParser spelling) {
    return parser == spelling;
  }

  int count() {
    return all.size();
  }

  int count(Predicate<Sighting> test) {
    int count = 0;
    for (Sighting each : all) {
      count += test.test(each) ? 1 : 0;
    }
    return count;
  }

  boolean mostly(Predicate<Sighting> test) {
    return count(test) * 2 > count();
  }

  int median(ToIntFunction<Sighting> measure) {
    int[] values = new int[all.size()];
    Arrays.setAll(values, i -> measure.applyAsInt(all.get(i)));
    Arrays.sort(values);
    return values[values.length / 2];
  }

  @Nullable DateLayout layout() {
    return parser instanceof TimestampParser usual
        ? usual.layout()
        : parser instanceof ClockFirstParser turned ? turned.layout() : null;
  }

  /** Whether it could hardly be anything but a timestamp, unlike a bare number or time of day. */
  boolean isUnmistakable() {
    DateLayout layout = layout();
    return layout == null
        ? !(parser instanceof CountParser)
        : switch (layout) {
          case NONE, MONTH_DAY, DAY_MONTH, SHORT_COMPACT -> false;
          case COMPACT_MONTH_DAY -> anchor == Places.INITIAL;
          default -> true;
        };
  }

  /** How far the times move from each line to the next, in all. */
  double travel() {
    double sum = 0;
    for (int i = 1; i < all.size(); i++) {
      sum += Math.abs((double) all.get(i).time - all.get(i - 1).time);
    }
    return sum;
  }

  /** How many steps from one stamp to the next are of a size that passes the test. */
  int steps(LongPredicate test) {
    int count = 0;
    for (int i = 1; i < all.size(); i++) {
      count += test.test(all.get(i).time - all.get(i - 1).time) ? 1 : 0;
    }
    return count;
  }

  long latest() {
    long latest = Long.MIN_VALUE;
    for (Sighting each : all) {
      latest = Math.max(latest, each.time);
    }
    return latest;
  }
}
