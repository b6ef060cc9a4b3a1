package org.nightjar.charts;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/**
 * An axis in nanoseconds from the start of a range. JFreeChart's own date axis stops at
 * milliseconds and can lose its labels where the clocks change.
 */
final class TimeAxis extends NumberAxis {
  private static final long serialVersionUID = 1;
  private static final int PIXELS_PER_TICK = 105;

  private final transient ChartSettings settings;

  TimeAxis(ChartSettings settings) {
    this.settings = settings;
    setRange(0, (double) settings.range().length());
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D dataArea, RectangleEdge edge) {
    List<NumberTick> ticks = new ArrayList<>();
    for (TimeTicks.Tick tick :
        TimeTicks.within(
            settings.range(), settings.zone(), (int) dataArea.getWidth() / PIXELS_PER_TICK)) {
      double value = (double) (tick.time() - settings.range().start());
      double room =
          dataArea.getMaxX() + Timeline.RIGHT_MARGIN - valueToJava2D(value, dataArea, edge);
      boolean fits =
          graphics.getFontMetrics(getTickLabelFont()).stringWidth(tick.label()) / 2.0 <= room;
      ticks.add(
          new NumberTick(
              value, fits ? tick.label() : "", TextAnchor.TOP_CENTER, TextAnchor.CENTER, 0));
    }
    return ticks;
  }
}
