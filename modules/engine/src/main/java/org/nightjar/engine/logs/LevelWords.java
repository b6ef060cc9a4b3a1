package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The words that logs use for levels, matched on bytes in any letter case. */
final class LevelWords {
  /** A word that is {@code everyday} is a level only where capitals or brackets mark it as one. */
  private record Word(long key, Level level, boolean everyday) {}

  private static final int LONGEST = 12;
  private static final Word[] WORDS =
      Stream.of(
              words(Level.INFO, false, "info"),
              words(Level.DEBUG, false, "debug"),
              words(Level.WARN, false, "warn", "warning"),
              words(Level.ERROR, false, "error"),
              words(Level.TRACE, false, "trace"),
              words(Level.FATAL, false, "fatal", "critical"),
              words(Level.TRACE, true, "finest", "finer", "trc", "verbose", "vrb"),
              words(Level.DEBUG, true, "fine", "config", "dbg"),
              words(Level.INFO, true, "inf", "information", "notice", "note", "log"),
              words(Level.WARN, true, "wrn"),
              words(Level.ERROR, true, "err", "severe"),
              words(Level.FATAL, true, "ftl", "crit", "panic", "alert", "emerg"))
          .flatMap(List::stream)
          .toArray(Word[]::new);

  private LevelWords() {}

  private static List<Word> words(Level level, boolean everyday, String... words) {
    return Arrays.stream(words)
        .map(word -> new Word(key(word.getBytes(UTF_8), 0, word.length()), level, everyday))
        .toList();
  }

  static Level find(byte[] bytes, int from, int end, boolean marked) {
    long key = key(bytes, from, end);
    for (int i = 0; key != 0 && i < WORDS.length; i++) {
      if (WORDS[i].key == key) {
        return marked || !WORDS[i].everyday ? WORDS[i].level : Level.NONE;
      }
    }
    return Level.NONE;
  }

  /** Five bits a letter, or 0 if it is not a short run of letters. */
  private static long key(byte[] bytes, int from, int end) {
    if (end - from > LONGEST) {
      return 0;
    }
    long key = 0;
    for (int i = from; i < end; i++) {
      int letter = (bytes[i] | 0x20) - 'a';
      if (letter < 0 || letter >= 26) {
        return 0;
      }
      key = (key << 5) | (letter + 1);
    }
    return key;
  }
}
