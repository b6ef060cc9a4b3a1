package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.layout.LevelWords;

/** How bad a log record is, from least to worst. */
public enum Level {
  /** The record names no level. */
  NONE,
  TRACE,
  DEBUG,
  INFO,
  WARN,
  ERROR,
  FATAL;

  private static final Level[] BY_ORDINAL = values();

  static Level of(long ordinal) {
    return BY_ORDINAL[(int) ordinal];
  }

  /** The level that a user typed, in any of the spellings that logs use. */
  public static Level parse(String word) {
    byte[] bytes = word.getBytes(UTF_8);
    Level level = LevelWords.find(bytes, 0, bytes.length, true);
    if (level == NONE) {
      throw new UsageException(
          "'" + word + "' is not a level; use trace, debug, info, warn, error or fatal.");
    }
    return level;
  }
}
