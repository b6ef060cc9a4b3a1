package org.nightjar.engine.time;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nightjar.engine.UsageException;

/** Lengths of time as people type and read them. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G(\\d+(?:\\.\\d+)?) ?(ns|us|µs|ms|s|min|m|h|d) ?");
  private static final long LONGEST = 50 * 366 * Nanos.DAY;

  private Durations() {}

  /** Nanoseconds in text such as {@code 15s}, {@code -1.5s} or {@code +1h30m}. */
  public static long parse(String text) {
    String parts = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    Matcher part = PART.matcher(parts);
    BigDecimal total = BigDecimal.ZERO;
    int end = 0;
    while (part.find()) {
      total =
          total.add(
              new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit(part.group(2)))));
      end = part.end();
    }
    if (end == 0 || end < parts.length()) {
      throw new UsageException(
          "'" + text + "' is not a length of time; write it like 500ms, 15s or 1h30m.");
    }
    if (total.compareTo(BigDecimal.valueOf(LONGEST)) > 0) {
      throw new UsageException("'" + text + "' is longer than the limit of 50 years.");
    }
    return text.startsWith("-") ? -total.longValue() : total.longValue();
  }

  private static long unit(String name) {
    return switch (name) {
      case "ns" -> 1;
      case "us", "µs" -> Nanos.MICROSECOND;
      case "ms" -> Nanos.MILLISECOND;
      case "s" -> Nanos.SECOND;
      case "m", "min" -> Nanos.MINUTE;
      case "h" -> Nanos.HOUR;
      default -> Nanos.DAY;
    };
  }

  /** With its sign and every digit, as {@link #parse} reads it: {@code +1h30m}, {@code -1.5s}. */
  public static String exact(long nanos) {
    long days = Math.abs(nanos / Nanos.DAY);
    long rest = Math.abs(nanos % Nanos.DAY);
    String iso = days > 0 && rest == 0 ? "PT" : Duration.ofNanos(rest).toString();
    return (nanos < 0 ? "-" : "+")
        + (days > 0 ? days + "d" : "")
        + iso.substring("PT".length()).toLowerCase(Locale.ROOT);
  }

  /** About three significant digits, such as {@code 12.5 s} or {@code 3 min 4 s}. */
  public static String format(long length) {
    long nanos =
        length >= 0 && length < Nanos.MINUTE
            ? new BigDecimal(length, new MathContext(3)).longValue()
            : length;
    if (nanos >= Nanos.DAY) {
      return twoUnits(nanos / Nanos.DAY, "d", nanos % Nanos.DAY / Nanos.HOUR, "h");
    }
    if (nanos >= Nanos.HOUR) {
      return twoUnits(nanos / Nanos.HOUR, "h", nanos % Nanos.HOUR / Nanos.MINUTE, "min");
    }
    if (nanos >= Nanos.MINUTE) {
      return twoUnits(nanos / Nanos.MINUTE, "min", nanos % Nanos.MINUTE / Nanos.SECOND, "s");
    }
    if (nanos >= Nanos.SECOND) {
      return threeDigits(nanos, 9) + " s";
    }
    return nanos >= Nanos.MILLISECOND
        ? threeDigits(nanos, 6) + " ms"
        : threeDigits(nanos, 3) + " µs";
  }

  private static String twoUnits(long large, String largeUnit, long small, String smallUnit) {
    return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
  }

  private static String threeDigits(long nanos, int scale) {
    return BigDecimal.valueOf(nanos, scale)
        .round(new MathContext(3))
        .stripTrailingZeros()
        .toPlainString();
  }
}
