package org.nightjar.charts;

import java.awt.BasicStroke;
import java.awt.geom.Ellipse2D;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;

/** A line with gaps. A value between two gaps, which no line would show, is a dot. */
final class BrokenLine extends XYLineAndShapeRenderer {
  private static final long serialVersionUID = 1;

  private final double[] heights;

  BrokenLine(double[] heights) {
    this.heights = heights;
    setDrawSeriesLineAsPath(true);
    setDrawOutlines(false);
    setSeriesShape(0, new Ellipse2D.Double(-2, -2, 4, 4));
    setSeriesStroke(0, new BasicStroke(1.8f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
  }

  @Override
  public boolean getItemShapeVisible(int series, int item) {
    return isGap(item - 1) && isGap(item + 1);
  }

  private boolean isGap(int item) {
    return item < 0 || item >= heights.length || Double.isNaN(heights[item]);
  }
}
