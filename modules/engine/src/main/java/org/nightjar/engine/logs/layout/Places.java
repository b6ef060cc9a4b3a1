package org.nightjar.engine.logs.layout;

import org.nightjar.engine.time.Ascii;

/**
 * A reusable cursor over the places in a line at which a stamp could begin. It describes each in a
 * way that stays the same from line to line, although the fields before it change their lengths.
 */
final class Places {
  /** An anchor: the stamp opens the line, after a bracket or quote at most. */
  static final int START = -1;

  /** An anchor: a word or number comes before. */
  static final int WORD = -2;

  /** An anchor: one capital opens the line and touches the stamp, as in glog. */
  static final int INITIAL = -3;

  private static final int FARTHEST = 300;

  private byte[] bytes = new byte[0];
  private int first;
  private int limit;
  private int depth;
  private byte lastMark;

  int at;

  /** The last punctuation before the place, spaces aside, or one of the constants above. */
  int anchor;

  /** How many runs of white space come before it, leaving out those in closed brackets. */
  int gaps;

  static boolean opens(byte c) {
    return c == '[' || c == '(' || c == '"' || c == '\'' || c == '<' || c == '*';
  }

  /** {@code from} is past the line's indent. */
  void reset(byte[] line, int from, int end) {
    bytes = line;
    first = from;
    at = from - 1;
    limit = Math.min(end, from + FARTHEST);
    depth = 0;
    gaps = 0;
  }

  boolean next() {
    while (++at < limit) {
      byte c = bytes[at];
      if (Ascii.isBlank(c)) {
        gaps += depth == 0 && !Ascii.isBlank(bytes[at - 1]) ? 1 : 0;
        continue;
      }
      boolean found = isInWord(c) && describe();
      depth += c == '[' ? 1 : c == ']' && depth > 0 ? -1 : 0;
      lastMark = c;
      if (found) {
        return true;
      }
    }
    return false;
  }

  private boolean describe() {
    if (at == first || (opens(bytes[first]) && Ascii.afterBlanks(bytes, first + 1, limit) == at)) {
      anchor = START;
      return true;
    }
    byte before = bytes[at - 1];
    if (at == first + 1 && before >= 'A' && before <= 'Z' && Ascii.isDigit(bytes[at])) {
      anchor = INITIAL;
      return true;
    }
    // A lone hyphen stands where other lines have a word.
    anchor = isInWord(lastMark) || (lastMark == '-' && before == ' ') ? WORD : lastMark;
    if (before == '-') {
      return at > first + 1 && bytes[at - 2] >= 'A' && bytes[at - 2] <= ']';
    }
    return !isInWord(before) && before != '.' && before != '/' && before != '_' && before != '+';
  }

  private static boolean isInWord(byte c) {
    return Ascii.isDigit(c) || Ascii.isLetter(c) || c < 0;
  }
}
