package org.nightjar.charts;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;

/** Axis labels such as {@code 2.5 Mbit/s} or {@code 40k}. */
final class UnitFormat extends NumberFormat {
  private static final long serialVersionUID = 1;
  private static final String[] PREFIXES = {"", "k", "M", "G", "T"};

  private final String unit;

  UnitFormat(String unit) {
    this.unit = unit;
  }

  @Override
  public StringBuffer format(double number, StringBuffer out, FieldPosition position) {
    int prefix = 0;
    double scaled = number;
    for (; scaled >= 1000 && prefix < PREFIXES.length - 1; scaled /= 1000) {
      prefix++;
    }
    if (number < 0) {
      return out;
    }
    out.append(
        BigDecimal.valueOf(scaled).round(new MathContext(4)).stripTrailingZeros().toPlainString());
    return number == 0
        ? out
        : out.append(unit.length() > 1 ? " " : "").append(PREFIXES[prefix]).append(unit);
  }

  @Override
  public StringBuffer format(long number, StringBuffer out, FieldPosition position) {
    return format((double) number, out, position);
  }

  @Override
  public Number parse(String text, ParsePosition position) {
    throw new UnsupportedOperationException("Axis labels are only written.");
  }
}
