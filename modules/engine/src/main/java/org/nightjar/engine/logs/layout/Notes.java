package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.ClockFirstParser;
import org.nightjar.engine.time.CountParser;

/** What is told to the user of how a log's times were read, and the zone that they spell out. */
final class Notes {
  private static final List<String> AMBIGUOUS_ZONES =
      List.of("CST", "IST", "AST", "ADT", "PKT", "ICT", "WIB", "WAT", "CAT", "EAT", "GST", "IDT");
  private static final int LONGEST_ZONE = 40;

  private final String name;
  private final boolean formatGiven;
  final List<String> examples = new ArrayList<>();
  final List<String> assumptions = new ArrayList<>();
  @Nullable ZoneId zone;

  Notes(String name, boolean formatGiven) {
    this.formatGiven = formatGiven;
    this.name = name;
  }

  /** Whether what is left of a field after its stamp is at most a bracket or a zone's name. */
  static boolean isZoneOrNothing(byte[] text, int from, int end) {
    return !Bytes.hasText(text, from, end)
        || text[from] == '['
        || (end - from <= LONGEST_ZONE
            && Ascii.isBlank(text[from])
            && isZoneName(wordAfter(text, from)))
        || (text[from] == ' ' && Ascii.at(text, from + 1, end) == '(')
        || (text[from] == ' '
            && Ascii.at(text, from + 1, end) == 'm'
            && Ascii.at(text, from + 2, end) == '=');
  }

  private static boolean isZoneName(String word) {
    return word.contains("/") || (word.length() >= 3 && word.equals(word.toUpperCase(Locale.ROOT)));
  }

  private static String wordAfter(byte[] text, int at) {
    int end = at + 1;
    while (end < text.length
        && (Ascii.isLetter(text[end]) || text[end] == '/' || text[end] == '_')) {
      end++;
    }
    return text[at] == ' ' || text[at] == '[' ? new String(text, at + 1, end - at - 1, UTF_8) : "";
  }

  void add(TimeReading reading) {
    examples.add(reading.example());
    Sightings other = reading.alternative;
    if (other != null) {
      assumptions.add(
          "The dates in "
              + name
              + ", such as "
              + reading.example()
              + ", are taken as "
              + pattern(reading.text, reading.stamps)
              + "; if that is wrong, give the time format '"
              + (other.parser instanceof ClockFirstParser ? "HH:mm:ss " : "")
              + pattern(reading.text, other)
              + "' "
              + ReadOptions.TIME_FORMAT_HINT
              + ".");
    }
    if (!formatGiven
        && reading.stamps.parser == CountParser.EPOCH
        && reading.stamps.anchor == Places.WORD) {
      assumptions.add(
          "Numbers such as "
              + reading.example()
              + " in "
              + name
              + " are taken as times since 1970; if that is wrong, give the time format "
              + ReadOptions.TIME_FORMAT_HINT
              + ".");
    }
    String word = wordAfter(reading.text, reading.stamps.all.get(0).end());
    if (word.contains("/") && ZoneId.getAvailableZoneIds().contains(word)) {
      zone = ZoneId.of(word);
    } else if (AMBIGUOUS_ZONES.contains(word)) {
      assumptions.add(
          "The times in "
              + name
              + " name the zone "
              + word
              + ", which Nightjar cannot place; they are read in the log's own zone (--zone).");
    }
  }

  private static String pattern(byte[] text, Sightings stamps) {
    return requireNonNull(stamps.layout()).pattern().replace('/', DayOrder.separator(text, stamps));
  }

  void assume(String sentence) {
    assumptions.add(sentence);
  }
}
