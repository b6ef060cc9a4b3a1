package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.ClockFirstParser;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;

/**
 * Tries every spelling of a timestamp at every place in a sample's lines, and sorts what it finds
 * by spelling and place. Of day-month orders that compete for the same digits, it keeps the
 * likeliest.
 */
final class StampSurvey {
  static final List<StampParser> ALL_SPELLINGS = allSpellings();

  private static final int MOST_PER_LINE = 4;

  private final byte[] text;
  private final List<StampParser> spellings;
  private final int[] ends;
  private final List<Sightings> found = new ArrayList<>();
  private final Places places = new Places();
  private final Stamp stamp = new Stamp();

  StampSurvey(byte[] text, List<StampParser> spellings) {
    this.text = text;
    this.spellings = spellings;
    this.ends = new int[spellings.size()];
  }

  private static List<StampParser> allSpellings() {
    List<StampParser> all = new ArrayList<>();
    for (DateLayout layout : DateLayout.values()) {
      all.add(new TimestampParser(layout));
      if (layout.pattern().contains("yyyy") && layout != DateLayout.COMPACT) {
        all.add(new ClockFirstParser(layout));
      }
    }
    all.addAll(List.of(CountParser.values()));
    return List.copyOf(all);
  }

  /** Passes the bracket that some put around a field's value. */
  static int valueStart(byte[] bytes, int start, int end) {
    int at = Ascii.afterBlanks(bytes, start, end);
    return at < end && Places.opens(bytes[at]) ? at + 1 : at;
  }

  void lookInLine(int number, int start, int end) {
    int from = Ascii.afterBlanks(text, start, end);
    places.reset(text, from, end);
    int taken = 0;
    for (int seen = 0; seen < MOST_PER_LINE && places.next(); ) {
      int longest =
          places.at >= taken && mayBeginStamp(places.at, end) ? tryAll(places.at, end) : 0;
      if (longest > 0) {
        Sightings last =
            note(longest, number, start, from, places.at, end, places.anchor, places.gaps);
        boolean sure = last != null && last.isUnmistakable();
        taken = sure ? longest : taken;
        // What follows a sure stamp that opens its line is the message's own.
        seen += sure && places.anchor == Places.START ? MOST_PER_LINE : 1;
      }
    }
  }

  /** For a field's value, which must be a stamp and little else. */
  void lookInValue(int number, int start, int end) {
    int at = valueStart(text, start, end);
    int longest = tryAll(at, end);
    if (longest > 0 && Notes.isZoneOrNothing(text, longest, end)) {
      note(longest, number, at, at, at, end, Places.START, 0);
    }
  }

  /** A stamp starts with a digit, or has one within its first two words. */
  private boolean mayBeginStamp(int at, int end) {
    int next = at;
    for (int words = 0; words < 3 && next < end; next++) {
      if (Ascii.isDigit(text[next])) {
        return true;
      }
      words += text[next] == ' ' && text[next - 1] != ' ' ? 1 : 0;
    }
    return false;
  }

  private int tryAll(int at, int end) {
    int longest = 0;
    for (int i = 0; i < ends.length; i++) {
      ends[i] = spellings.get(i).parse(text, at, end, stamp) ? stamp.end() : 0;
      longest = Math.max(longest, ends[i]);
      if (longest > 0 && i == 0) {
        // Nothing competes with ISO 8601, and most logs use it.
        Arrays.fill(ends, 1, ends.length, 0);
        break;
      }
    }
    return longest;
  }

  private @Nullable Sightings note(
      int longest, int number, int lineStart, int from, int at, int end, int anchor, int gaps) {
    Sightings group = null;
    for (int i = 0; i < ends.length; i++) {
      if (ends[i] == longest && spellings.get(i).parse(text, at, end, stamp)) {
        group = group(spellings.get(i), anchor);
        group.add(
            new Sightings.Sighting(
                number,
                at - from,
                gaps,
                from > lineStart,
                isProse(from, at),
                stamp.epochNanos(),
                stamp.hasYear(),
                at,
                stamp.end(),
                stamp.commaDigits()));
      }
    }
    return group;
  }

  private Sightings group(StampParser parser, int anchor) {
    for (Sightings each : found) {
      if (each.isSpelled(parser) && each.anchor == anchor) {
        return each;
      }
    }
    found.add(new Sightings(parser, anchor));
    return found.get(found.size() - 1);
  }

  /**
   * Whether the text holds two plain words, or starts as an exception, a comment or markup does.
   */
  private boolean isProse(int from, int end) {
    if (from == end) {
      return false;
    }
    String prefix = new String(text, from, end - from, UTF_8);
    int words = 0;
    for (String word : prefix.split(" ", -1)) {
      byte[] letters = word.getBytes(UTF_8);
      boolean plain =
          letters.length > 1
              && letters[1] >= 'a'
              && Ascii.afterLetters(letters, 0, letters.length) == letters.length;
      words += plain ? 1 : 0;
    }
    return words >= 2
        || prefix.contains("Exception")
        || prefix.contains("Error: ")
        || text[from] == '{'
        || (text[from] == '#' && text[from + 1] != '#')
        || (text[from] == '<' && Ascii.isLetter(text[from + 1]));
  }

  /** What was found, with one order of day and month for each place. */
  List<TimeReading> readings(long modified) {
    List<TimeReading> readings = new ArrayList<>();
    for (Sightings each : found) {
      List<Sightings> rivals = new ArrayList<>();
      for (Sightings other : found) {
        if (DayOrder.compete(each, other)) {
          rivals.add(other);
        }
      }
      if (rivals.isEmpty()) {
        readings.add(new TimeReading(text, each, null));
      } else if (rivals.get(0).equals(each)) {
        readings.add(DayOrder.choose(text, rivals, modified));
      }
    }
    return readings;
  }
}
