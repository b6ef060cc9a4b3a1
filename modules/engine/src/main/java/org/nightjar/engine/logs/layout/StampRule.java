package org.nightjar.engine.logs.layout;

import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;

/**
 * Where in their lines a log has its stamps, and how they are spelled. The bounds on the place keep
 * a date that a stack trace quotes from starting a record.
 *
 * @param anchor as {@link Places} tells it, like the gaps
 * @param indented whether the line may start with white space
 */
record StampRule(StampParser parser, int anchor, int fewestGaps, int mostGaps, boolean indented) {
  static StampRule atStart(StampParser parser) {
    return new StampRule(parser, Places.START, 0, 0, /* indented= */ false);
  }

  boolean opensLine() {
    return !indented && (anchor == Places.START || anchor == Places.INITIAL);
  }

  StampRule with(StampParser other) {
    return new StampRule(other, anchor, fewestGaps, mostGaps, indented);
  }

  /** A space before a short number or word, where the sample may have had only long ones. */
  private boolean isPadding(byte[] line, int start, int from, int end) {
    return from == start + 1
        && line[start] == ' '
        && (anchor != Places.START || Ascii.afterDigits(line, from, end) == from + 1);
  }

  boolean find(byte[] line, int start, int end, Places places, Stamp stamp) {
    int from = Ascii.afterBlanks(line, start, end);
    if (from == end || (from > start && !indented && !isPadding(line, start, from, end))) {
      return false;
    }
    if (anchor == Places.START) {
      int at = Places.opens(line[from]) ? Ascii.afterBlanks(line, from + 1, end) : from;
      return parser.parse(line, at, end, stamp);
    }
    places.reset(line, from, end);
    while (places.next() && places.gaps <= mostGaps) {
      if (places.anchor == anchor
          && places.gaps >= fewestGaps
          && parser.parse(line, places.at, end, stamp)) {
        return true;
      }
    }
    return false;
  }
}
