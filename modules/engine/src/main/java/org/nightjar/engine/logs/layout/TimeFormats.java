package org.nightjar.engine.logs.layout;

import org.nightjar.engine.UsageException;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.PatternParser;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;

/** The formats that users give for a stamp: Java and strftime patterns, and log4j's named ones. */
final class TimeFormats {
  private static final String STRFTIME_LETTERS = "YymdeHIMSfLbBhaApzZjFT";
  private static final String[] STRFTIME_PATTERNS =
      "yyyy yy MM dd d HH hh mm ss SSS SSS MMM MMM MMM EEE EEE a X z DDD yyyy-MM-dd HH:mm:ss"
          .split(" ", -1);

  private TimeFormats() {}

  /** Whether it describes a whole line, as log4j's layouts do. */
  static boolean isLayout(String format) {
    return format.contains("%") && !isStrftime(format);
  }

  private static boolean isStrftime(String format) {
    return format.contains("%H")
        || format.contains("%Y")
        || format.contains("%I:")
        || format.contains("%F %T");
  }

  static StampParser parser(String format) {
    if (isStrftime(format)) {
      return new PatternParser(fromStrftime(format));
    }
    return switch (format.replaceFirst("_(MICROS|NANOS|PERIOD.*|OFFSET.*)$", "")) {
      case "", "DEFAULT", "ISO8601" -> new TimestampParser(DateLayout.ISO);
      case "COMPACT", "ISO8601_BASIC" -> new TimestampParser(DateLayout.COMPACT);
      case "DATE" -> new TimestampParser(DateLayout.DAY_FIRST);
      case "ABSOLUTE" -> new TimestampParser(DateLayout.NONE);
      case "UNIX", "UNIX_MILLIS", "epoch" -> CountParser.EPOCH;
      case "elapsed" -> CountParser.ELAPSED;
      default -> new PatternParser(format);
    };
  }

  private static String fromStrftime(String format) {
    StringBuilder pattern = new StringBuilder();
    for (int at = 0; at < format.length(); at++) {
      char c = format.charAt(at);
      if (c != '%') {
        pattern.append(Character.isLetter(c) && c != 'T' ? "'" + c + "'" : c);
        continue;
      }
      int known = ++at < format.length() ? STRFTIME_LETTERS.indexOf(format.charAt(at)) : -1;
      if (known < 0) {
        throw new UsageException(
            "The time format '"
                + format
                + "' has a % that Nightjar does not know; write a Java date pattern, such as dd.MM.yyyy HH:mm:ss.");
      }
      pattern.append(STRFTIME_PATTERNS[known]);
    }
    return pattern.toString().replace("''", "");
  }
}
