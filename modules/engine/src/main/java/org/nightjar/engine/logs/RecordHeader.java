package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Finds the level, thread, logger and message around the timestamp of a record's first line. The
 * first bracketed field that is not a level is taken for the thread. Reused from line to line.
 */
final class RecordHeader {
  private static final int MOST_FIELDS = 12;
  private static final byte[] LEVEL_KEY = "level=".getBytes(UTF_8);

  private final LineFields field = new LineFields();
  private final LineFields ahead = new LineFields();
  private byte[] bytes = new byte[0];

  Level level = Level.NONE;
  int threadStart;
  int threadEnd;
  int loggerStart;
  int loggerEnd;
  int messageStart;

  /** A line without a stamp passes its own start for both ends of the stamp. */
  void parse(byte[] line, int lineStart, int stampStart, int stampEnd, int lineEnd) {
    bytes = line;
    level = Level.NONE;
    threadStart = threadEnd = loggerStart = loggerEnd = 0;
    boolean enclosed = stampStart > lineStart && stampEnd < lineEnd && isClosing(line[stampEnd]);
    field.reset(line, lineStart, enclosed ? stampStart - 1 : stampStart);
    while (field.next()) {
      if (!takeLevel() && !takeThread() && field.isLetters() && !field.isSetApart()) {
        break;
      }
    }
    field.reset(line, enclosed ? stampEnd + 1 : stampEnd, lineEnd);
    messageStart = field.skipSeparator(field.after);
    if (level != Level.NONE || readUpToLevel()) {
      readAfterLevel();
    }
  }

  private static boolean isClosing(byte c) {
    return c == ']' || c == ')' || c == '"' || c == '\'' || c == '>';
  }

  /** Passes ids and names on the way to a level, but gives up where a sentence begins. */
  private boolean readUpToLevel() {
    boolean adjoining = true;
    boolean inProse = false;
    for (int count = 0; count < MOST_FIELDS && field.next(); count++) {
      boolean capitals = field.isAllBetween('A', 'Z');
      if ((!inProse || capitals || field.bracketed) && takeLevel()) {
        // In "Error reading the file" the word is the level and also part of the message.
        boolean opensSentence =
            !capitals && !field.bracketed && bytes[field.start] <= 'Z' && !field.isSetApart();
        if (opensSentence || inProse) {
          loggerStart = loggerEnd = 0;
          return false;
        }
        consume();
        return true;
      }
      if (inProse) {
        break;
      }
      if (takeThread()) {
        if (adjoining) {
          consume();
        }
      } else {
        adjoining = false;
        inProse = !field.bracketed && field.isLetters() && !field.isSetApart();
        if (field.isDotted() || (field.isLetters() && field.precedesDash())) {
          takeLogger();
        }
      }
    }
    // Without a level, names and brackets further on are the message's own.
    loggerStart = loggerEnd = 0;
    if (threadEnd > messageStart) {
      threadStart = threadEnd = 0;
    }
    return false;
  }

  private void readAfterLevel() {
    while (field.next()) {
      if (takeThread() || (field.isAllBetween('0', '9') && field.precedesRule())) {
        consume();
        continue;
      }
      boolean named =
          field.precedesDash()
              ? field.isDotted() || threadEnd > 0
              : field.isDotted() && field.endsInColon();
      if (named && loggerEnd == 0) {
        takeLogger();
        consume();
      }
      return;
    }
  }

  private void takeLogger() {
    loggerStart = field.start;
    loggerEnd = field.end;
  }

  private void consume() {
    messageStart = field.skipSeparator(field.after);
  }

  private boolean takeLevel() {
    if (level != Level.NONE) {
      return false;
    }
    int valueAt = field.start + LEVEL_KEY.length;
    boolean keyed =
        valueAt < field.end
            && Arrays.equals(bytes, field.start, valueAt, LEVEL_KEY, 0, LEVEL_KEY.length);
    Level found =
        LevelWords.find(
            bytes,
            keyed ? valueAt : field.start,
            field.end,
            keyed || field.bracketed || field.isAllBetween('A', 'Z'));
    level = found != Level.NONE && field.bracketed && isThreadNamedLikeLevel() ? Level.NONE : found;
    return level != Level.NONE;
  }

  /** As in {@code [config] ERROR}. */
  private boolean isThreadNamedLikeLevel() {
    ahead.resetAfter(field);
    return field.isAllBetween('a', 'z')
        && ahead.next()
        && ahead.isAllBetween('A', 'Z')
        && LevelWords.find(bytes, ahead.start, ahead.end, false) != Level.NONE;
  }

  private boolean takeThread() {
    if (!field.bracketed || threadEnd > 0 || field.end == field.start) {
      return false;
    }
    threadStart = field.start;
    threadEnd = field.end;
    return true;
  }
}
