package org.nightjar.engine.findings.detect;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Numbers and lists as they read in a sentence. */
public final class Wording {
  private static final int LONGEST_QUOTE = 120;

  private Wording() {}

  public static String sentence(String clause) {
    return Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
  }

  /** Such as "a, b and c". */
  public static String list(List<String> parts) {
    int last = parts.size() - 1;
    boolean hasCommas =
        parts.stream().anyMatch(part -> part.contains(" and ") || part.contains(","));
    return last == 0
        ? parts.get(0)
        : String.join(", ", parts.subList(0, last))
            + (hasCommas || parts.get(0).length() > 30 ? ", and " : " and ")
            + parts.get(last);
  }

  static String number(double count) {
    return String.format(Locale.ROOT, "%,d", Math.round(count));
  }

  static String times(double count) {
    long whole = Math.round(count);
    return whole == 1 ? "once" : whole == 2 ? "twice" : number(count) + " times";
  }

  static String percent(double share) {
    return share > 0 && share < 0.0095 ? "under 1%" : Math.round(share * 100) + "%";
  }

  /** Such as "12% of a core" or "2.4 cores". */
  static String cores(double cores) {
    return cores < 1.05
        ? percent(Math.min(1, cores)) + " of a core"
        : String.format(Locale.ROOT, "%.1f cores", cores);
  }

  /** For a level that follows one given by {@link #cores}, without saying "of a core" twice. */
  static String coresAfter(double said, double cores) {
    return said < 1.05 && cores < 1 ? percent(cores) : cores(cores);
  }

  /** Such as "40 a second" or "3 an hour". */
  static String rate(double perSecond) {
    if (perSecond >= 0.95) {
      return number(perSecond) + " a second";
    }
    return perSecond * 60 >= 0.95
        ? number(perSecond * 60) + " a minute"
        : number(Math.max(1, perSecond * 3600)) + " an hour";
  }

  /** To the second, since no range is known better. */
  static String length(TimeRange range) {
    return Durations.format(
        Math.max(1, (range.length() + Nanos.SECOND / 2) / Nanos.SECOND) * Nanos.SECOND);
  }

  /** Such as "for 3 min" or "for the last 2 h". */
  static String during(Shift shift) {
    return (shift.is(Shift.Trait.TO_END)
            ? "for the last "
            : shift.is(Shift.Trait.FROM_START) ? "for the first " : "for ")
        + length(shift.range());
  }

  /** Such as "in 3 min" or "in the last 2 h". */
  static String within(Shift shift) {
    return "in" + during(shift).substring("for".length());
  }

  /** Two significant digits, such as "390 ms". */
  static String latency(double nanos) {
    return Durations.format(BigDecimal.valueOf(nanos).round(new MathContext(2)).longValue());
  }

  static String quote(String text) {
    return "\"" + shortened(text) + "\"";
  }

  /** Cuts a long text after a word, unless that would lose most of it. */
  public static String shortened(String text) {
    if (text.codePointCount(0, text.length()) <= LONGEST_QUOTE) {
      return text;
    }
    int limit = text.offsetByCodePoints(0, LONGEST_QUOTE - 1);
    int space = text.lastIndexOf(' ', limit);
    return space > limit / 2 ? text.substring(0, space) + " …" : text.substring(0, limit) + "…";
  }

  /** The share of a template's words that hold a variable. The more, the less it says. */
  static double blankShare(String template) {
    return Arrays.stream(template.split(" ", -1))
        .mapToInt(word -> word.contains("<*>") ? 1 : 0)
        .average()
        .orElse(0);
  }
}
