package org.nightjar.engine.logs.layout;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;

/** What {@link RecordHeader} would find, for a level in capitals after the stamp or a thread. */
final class QuickLevel {
  private static final int LONGEST_THREAD = 64;
  private static final boolean[] ENDS_PLAIN_NAME = new boolean[256];

  static {
    for (char c : "[]:=/\t\r\n\u001b".toCharArray()) {
      ENDS_PLAIN_NAME[c] = true;
    }
  }

  private QuickLevel() {}

  /** Null if it takes more to tell. */
  static @Nullable Level of(RecordParts record) {
    byte[] line = record.bytes;
    int end = record.end;
    int at = record.stampEnd + 1;
    if (record.stampStart != record.start || at >= end || line[at - 1] != ' ') {
      return null;
    }
    if (line[at] == '[') {
      int closing = afterPlainName(line, at + 1, Math.min(end, at + LONGEST_THREAD));
      if (closing + 2 >= end || line[closing] != ']' || mayBeLevel(line, at + 1, closing)) {
        return null;
      }
      at = closing + (line[closing + 1] == ' ' ? 2 : 1);
    }
    at += at < end && line[at] == ' ' ? 1 : 0;
    return at + Long.BYTES <= end ? commonLevel(Bytes.word(line, at)) : null;
  }

  /** Stops at a bracket, and at the marks with which a field could hold a level. */
  private static int afterPlainName(byte[] line, int from, int end) {
    int at = from;
    while (at < end && !ENDS_PLAIN_NAME[line[at] & 0xff]) {
      at++;
    }
    return at;
  }

  /** A lower-case name before a level in capitals is a thread's, whatever it says. */
  private static boolean mayBeLevel(byte[] line, int from, int end) {
    return line[from] < 'a'
        && (line[from] == ' '
            || line[end - 1] == ' '
            || LevelWords.find(line, from, end, /* marked= */ true) != Level.NONE);
  }

  /** The constants spell each level and a space, first byte lowest. */
  private static @Nullable Level commonLevel(long word) {
    long five = word & 0xff_ffff_ffffL;
    long six = word & 0xffff_ffff_ffffL;
    if (five == 0x20_4f46_4e49L) {
      return Level.INFO;
    }
    if (six == 0x2047_5542_4544L) {
      return Level.DEBUG;
    }
    if (five == 0x20_4e52_4157L) {
      return Level.WARN;
    }
    return six == 0x2052_4f52_5245L ? Level.ERROR : null;
  }
}
