package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;

/** The words, letters and numbers that logs use for levels. Words match in any letter case. */
public final class LevelWords {
  /** A word that is {@code everyday} is a level only where capitals or brackets mark it as one. */
  private record Word(long key, Level level, boolean everyday) {}

  private static final int LONGEST = 13;
  private static final int TABLE_BITS = 8;
  private static final @Nullable Word[] TABLE = new Word[1 << TABLE_BITS];
  private static final Level[] SYSLOG = {
    Level.FATAL,
    Level.FATAL,
    Level.FATAL,
    Level.ERROR,
    Level.WARN,
    Level.INFO,
    Level.INFO,
    Level.DEBUG
  };
  private static final Level[] BY_TENS = {
    Level.NONE, Level.TRACE, Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR, Level.FATAL
  };

  static {
    add(Level.TRACE, false, "trace");
    add(Level.DEBUG, false, "debug");
    add(Level.INFO, false, "info");
    add(Level.WARN, false, "warn warning");
    add(Level.ERROR, false, "error");
    add(Level.FATAL, false, "fatal critical");
    add(Level.TRACE, true, "finest finer trc trce trac verbose verb vrb silly");
    add(Level.DEBUG, true, "fine config dbg dbug debu");
    add(Level.INFO, true, "inf information informational informationen notice note log success");
    add(Level.WARN, true, "wrn warnung avertissement advertencia");
    add(Level.ERROR, true, "err erro eror severe fail schwerwiegend grave");
    add(Level.FATAL, true, "ftl fata crit crt panic dpanic alert emerg emergency");
  }

  private LevelWords() {}

  private static void add(Level level, boolean everyday, String words) {
    for (String word : words.split(" ", -1)) {
      long key = key(word.getBytes(UTF_8), 0, word.length());
      TABLE[slot(key)] = new Word(key, level, everyday);
    }
  }

  private static int slot(long key) {
    int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> -TABLE_BITS);
    for (Word word = TABLE[slot]; word != null && word.key != key; word = TABLE[slot]) {
      slot = (slot + 1) % TABLE.length;
    }
    return slot;
  }

  public static Level find(byte[] bytes, int from, int end, boolean marked) {
    Word word = TABLE[slot(key(bytes, from, end))];
    return word != null && (marked || !word.everyday) ? word.level : Level.NONE;
  }

  /** Five bits a letter, or 0 if it is not a short run of letters. One digit may end it: DEBUG2. */
  private static long key(byte[] bytes, int from, int end) {
    int last =
        end - from > 5 && Ascii.isDigit(bytes[end - 1]) && (bytes[from] | 0x20) != 'e'
            ? end - 1
            : end;
    if (last - from > LONGEST) {
      return 0;
    }
    long key = 0;
    for (int i = from; i < last; i++) {
      int letter = (bytes[i] | 0x20) - 'a';
      if (letter < 0 || letter >= 26) {
        return 0;
      }
      key = (key << 5) | (letter + 1);
    }
    return key;
  }

  /** The initials of glog, logcat, MongoDB and others, and Redis's marks. */
  static Level ofLetter(int letter) {
    return switch (letter) {
      case 'V', 'T' -> Level.TRACE;
      case 'D', '.' -> Level.DEBUG;
      case 'I', 'N', '*' -> Level.INFO;
      case 'W', '#' -> Level.WARN;
      case 'E' -> Level.ERROR;
      case 'F', 'C' -> Level.FATAL;
      default -> Level.NONE;
    };
  }

  static Level ofSyslogPriority(long priority) {
    return SYSLOG[(int) (priority & 7)];
  }

  /** For the value of a field that is known to hold the level. */
  static Level ofValue(Slice value) {
    byte[] bytes = value.bytes();
    int from = value.start();
    int end = value.end();
    if (from == end) {
      return Level.NONE;
    }
    if (Ascii.afterDigits(bytes, from, end) == end) {
      // Syslog counts down from 7; pino and Bunyan count up in tens.
      long number = end - from > 2 ? 99 : Ascii.number(bytes, from, end);
      return number < SYSLOG.length
          ? ofSyslogPriority(number)
          : number / 10 < BY_TENS.length ? BY_TENS[(int) number / 10] : Level.NONE;
    }
    int letters = Ascii.afterLetters(bytes, from, end);
    // Go's slog writes the levels between its named ones as ERROR+2 or DEBUG-4.
    if (letters + 1 < end
        && (bytes[letters] == '+' || bytes[letters] == '-')
        && Ascii.afterDigits(bytes, letters + 1, end) == end) {
      return find(bytes, from, letters, /* marked= */ false);
    }
    return letters == from + 1 && end - from <= 2
        ? ofLetter(bytes[from] & ~0x20)
        : find(bytes, from, end, /* marked= */ true);
  }
}
