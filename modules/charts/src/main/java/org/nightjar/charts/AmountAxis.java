package org.nightjar.charts;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** A vertical axis with round labels such as {@code 2 Mbit/s}, and always one above zero. */
final class AmountAxis extends NumberAxis {
  private static final long serialVersionUID = 1;
  private static final String[] PREFIXES = {"", "k", "M", "G", "T"};
  private static final int PIXELS_PER_TICK = 26;

  private final String unit;
  private final boolean measured;

  /** Without a unit the amounts are counts, and only whole numbers get a label. */
  AmountAxis(String unit) {
    this(unit, false);
  }

  private AmountAxis(String unit, boolean measured) {
    this.unit = unit;
    this.measured = measured;
  }

  /** An axis that labels negative numbers, and fractions even without a unit. */
  static AmountAxis fractional(String unit) {
    return new AmountAxis(unit, true);
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D dataArea, RectangleEdge edge) {
    double least =
        Math.max(getUpperBound(), -getLowerBound())
            / Math.max(2.5, dataArea.getHeight() / PIXELS_PER_TICK);
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double round = decade * (least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
    double step = unit.isEmpty() && !measured ? Math.max(1, round) : round;
    List<NumberTick> ticks = new ArrayList<>();
    for (int i = measured ? (int) (getLowerBound() / step) : 0; i * step <= getUpperBound(); i++) {
      ticks.add(
          new NumberTick(
              i * step, label(i * step), TextAnchor.CENTER_RIGHT, TextAnchor.CENTER_RIGHT, 0));
    }
    return ticks;
  }

  String label(double amount) {
    int prefix = 0;
    double scaled = amount;
    for (; Math.abs(scaled) >= 1000 && prefix < PREFIXES.length - 1; scaled /= 1000) {
      prefix++;
    }
    String digits =
        BigDecimal.valueOf(scaled).round(new MathContext(4)).stripTrailingZeros().toPlainString();
    return amount == 0 ? "0" : digits + (unit.length() > 1 ? " " : "") + PREFIXES[prefix] + unit;
  }
}
