package org.nightjar.engine.logs;

import java.util.List;
import java.util.stream.IntStream;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.TimestampParser;

/** Finds the timestamp that makes a line the start of a record. Safe across threads. */
final class StampFinder {
  /** For {@code mostGaps}: the stamp opens the line, after a bracket or quote at most. */
  static final int AT_START = -1;

  private static final int FARTHEST = 200;

  private final TimestampParser[] parsers;
  private final int mostGaps;

  /**
   * @param parsers tried in this order
   * @param mostGaps how many runs of white space may come before the stamp. The bound keeps a date
   *     that a stack trace quotes from starting a record.
   */
  StampFinder(List<TimestampParser> parsers, int mostGaps) {
    this.parsers = parsers.toArray(TimestampParser[]::new);
    this.mostGaps = mostGaps;
  }

  boolean find(byte[] line, int lineStart, int end, Stamp stamp) {
    int start = Decoration.skip(line, lineStart, end);
    if (mostGaps == AT_START) {
      return start < end && parse(line, opens(line[start]) ? start + 1 : start, end, stamp);
    }
    int gaps = 0;
    for (int at = start; at < Math.min(end, start + FARTHEST) && gaps <= mostGaps; at++) {
      if (startsGap(line, start, at)) {
        gaps++;
      } else if ((at == start || mayPrecedeStamp(line[at - 1])) && parse(line, at, end, stamp)) {
        return true;
      }
    }
    return false;
  }

  static int gapsBefore(byte[] line, int start, int at) {
    return (int) IntStream.range(start, at).filter(i -> startsGap(line, start, i)).count();
  }

  private boolean parse(byte[] line, int at, int end, Stamp stamp) {
    for (TimestampParser parser : parsers) {
      if (parser.parse(line, at, end, stamp)) {
        return true;
      }
    }
    return false;
  }

  private static boolean startsGap(byte[] line, int start, int at) {
    return isBlank(line[at]) && (at == start || !isBlank(line[at - 1]));
  }

  static boolean isBlank(byte c) {
    return c == ' ' || c == '\t';
  }

  private static boolean opens(byte c) {
    return c == '[' || c == '(' || c == '"' || c == '\'' || c == '<';
  }

  private static boolean mayPrecedeStamp(byte c) {
    return isBlank(c) || opens(c) || c == '=' || c == ',' || c == ';' || c == '|';
  }
}
