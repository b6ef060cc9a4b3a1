package org.nightjar.recording.common;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of bytes as people type and read them. */
public final class Sizes {
  private static final String PREFIXES = "kMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?(?:([KMGT])(I)?)?B?");

  private Sizes() {}

  /** The bytes in text such as {@code 500MB}, {@code 1.5g} or {@code 2GiB}, if it is a size. */
  public static OptionalLong parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      return OptionalLong.empty();
    }
    int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
    double unit = Math.pow(size.group(3) == null ? 1000 : 1024, power);
    return OptionalLong.of(Math.round(Double.parseDouble(size.group(1)) * unit));
  }

  /** Three significant digits, such as {@code 12.5 MB}. */
  public static String format(long bytes) {
    BigDecimal rounded = new BigDecimal(bytes, new MathContext(3));
    int power = Math.min(PREFIXES.length(), (rounded.precision() - rounded.scale() - 1) / 3);
    return rounded.movePointLeft(3 * power).stripTrailingZeros().toPlainString()
        + (power == 0 ? " B" : " " + PREFIXES.charAt(power - 1) + "B");
  }
}
