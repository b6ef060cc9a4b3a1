package org.nightjar.engine.logs.layout;

import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import org.nightjar.engine.time.ClockFirstParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Nanos;

/** Decides what the numbers in a date such as 01/02/03 are. */
final class DayOrder {
  private DayOrder() {}

  /** Whether both read the same digits as day, month and maybe year. One competes with itself. */
  static boolean compete(Sightings one, Sightings other) {
    return family(one) != 0
        && family(one) == family(other)
        && one.anchor == other.anchor
        && one.parser.getClass() == other.parser.getClass();
  }

  private static int family(Sightings sightings) {
    DateLayout layout = sightings.layout();
    return layout == null
        ? 0
        : switch (layout) {
          case MONTH_DAY_YEAR, DAY_MONTH_YEAR, SHORT_YEAR_MONTH_DAY -> 3;
          case MONTH_DAY, DAY_MONTH -> 2;
          default -> 0;
        };
  }

  /**
   * The order that makes the most dates possible; then the one in which time moves least from line
   * to line, since days pass faster than months; then the likelier by habit.
   */
  static TimeReading choose(byte[] text, List<Sightings> rivals, long modified) {
    int most = rivals.stream().mapToInt(Sightings::count).max().orElseThrow();
    List<Sightings> possible =
        rivals.stream()
            .filter(each -> each.count() == most)
            .sorted(
                Comparator.comparingInt((Sightings each) -> unlikeliness(text, each, modified))
                    .thenComparing(each -> !isHabit(text, each)))
            .toList();
    double least = possible.stream().mapToDouble(Sightings::travel).min().orElseThrow();
    Sightings best =
        possible.stream()
            .filter(each -> each.travel() <= 2 * least + Nanos.DAY)
            .findFirst()
            .orElseThrow();
    // A day that passes is good evidence but no proof, so every other possible order is told of.
    Sightings other =
        possible.stream()
            .filter(
                each ->
                    each.all.get(0).time() != best.all.get(0).time()
                        || each.latest() != best.latest())
            .findFirst()
            .orElse(null);
    return new TimeReading(text, best, other);
  }

  /** A log mostly ends when its file was last written, or else not many years before. */
  private static int unlikeliness(byte[] text, Sightings reading, long modified) {
    if (!reading.all.get(0).hasYear()) {
      return 0;
    }
    long age = modified - reading.latest();
    if (Math.abs(age) < 2 * Nanos.DAY) {
      return 0;
    }
    boolean oddlyDotted =
        separator(text, reading) == '.' && reading.layout() == DateLayout.MONTH_DAY_YEAR;
    int year = Nanos.at(reading.latest(), ZoneOffset.UTC).getYear();
    int yearsBack = Nanos.at(modified, ZoneOffset.UTC).getYear() - year;
    return (age < 0 ? 1000 - yearsBack : 1 + yearsBack) + (oddlyDotted ? 2000 : 0);
  }

  /** Slashes mostly come from America; with a year, dots and hyphens mostly from elsewhere. */
  private static boolean isHabit(byte[] text, Sightings reading) {
    DateLayout layout = reading.layout();
    char separator = separator(text, reading);
    if (layout == DateLayout.MONTH_DAY || layout == DateLayout.DAY_MONTH) {
      return (layout == DateLayout.DAY_MONTH) == (separator == '.');
    }
    return layout == (separator == '/' ? DateLayout.MONTH_DAY_YEAR : DateLayout.DAY_MONTH_YEAR);
  }

  /** What stands between the numbers of the date. */
  static char separator(byte[] text, Sightings reading) {
    Sightings.Sighting first = reading.all.get(0);
    boolean fromEnd = reading.parser instanceof ClockFirstParser;
    for (int i = 0; i < first.end() - first.start(); i++) {
      byte c = text[fromEnd ? first.end() - 1 - i : first.start() + i];
      if (c == '/' || c == '.' || c == '-') {
        return (char) c;
      }
    }
    return '/';
  }
}
