package org.nightjar.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;

/** Draws a panel's axes, grid and layers as a JFreeChart plot. */
record PanelPlot(Panel panel, Backdrop backdrop, TimeScale scale, ChartSettings settings) {
  private static final int FADED_ALPHA_DIVISOR = 4;

  /** The value axis is drawn to the left of {@code area}. */
  void draw(Graphics2D graphics, Rectangle area) {
    Theme theme = settings.theme();
    XYPlot plot =
        new XYPlot(
            null, new TimeAxis(scale, settings.zone()), panel.axis(), new XYLineAndShapeRenderer());
    style(plot.getDomainAxis(), theme);
    style(plot.getRangeAxis(), theme);
    plot.getDomainAxis().setAxisLineVisible(true);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setDomainGridlinePaint(theme.gridLine());
    plot.setRangeGridlinePaint(theme.gridLine());
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlinesVisible(!panel.hasRows() && backdrop.lacking().isEmpty());
    plot.getRangeAxis().setTickLabelsVisible(backdrop.lacking().isEmpty());
    plot.setInsets(RectangleInsets.ZERO_INSETS);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    AxisSpace margin = new AxisSpace();
    margin.setLeft(area.x);
    plot.setFixedRangeAxisSpace(margin);
    plot.setFixedDomainAxisSpace(new AxisSpace());
    plot.addAnnotation(new Content(this, area));
    plot.draw(
        graphics, new Rectangle(0, area.y, area.x + area.width, area.height), null, null, null);
  }

  private void style(ValueAxis axis, Theme theme) {
    axis.setTickLabelFont(panel.hasRows() ? Theme.SMALL : Theme.FONT);
    axis.setTickLabelPaint(panel.hasRows() ? theme.text() : theme.faintText());
    axis.setTickLabelInsets(new RectangleInsets(0, 2, 0, 6));
    axis.setAxisLinePaint(theme.neutral());
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
  }

  private void paintContent(Graphics2D graphics, Rectangle area, ValueAxis heights) {
    // Quarters of a pixel are finer than print, and keep the numbers of an SVG short.
    DoubleUnaryOperator y =
        height -> Math.rint(4 * heights.valueToJava2D(height, area, RectangleEdge.LEFT)) / 4;
    backdrop.paint(graphics, scale, area, settings.theme());
    panel.layers().stream()
        .sorted(Comparator.comparing(painted -> !panel.fades(painted.series())))
        .forEach(painted -> painted.layer().paint(graphics, scale, y, colorOf(painted)));
    backdrop.paintNotes(graphics, scale, area, settings.theme());
  }

  private Color colorOf(Panel.Painted painted) {
    Color color = painted.color();
    return panel.fades(painted.series())
        ? Theme.translucent(color, color.getAlpha() / FADED_ALPHA_DIVISOR)
        : color;
  }

  /** Layers are no datasets, since JFreeChart's renderers make an object or a shape per point. */
  private static final class Content extends AbstractXYAnnotation {
    private final PanelPlot owner;
    private final Rectangle area;

    Content(PanelPlot owner, Rectangle area) {
      this.owner = owner;
      this.area = area;
    }

    @Override
    public void draw(
        Graphics2D graphics,
        XYPlot plot,
        Rectangle2D dataArea,
        ValueAxis times,
        ValueAxis heights,
        int renderer,
        PlotRenderingInfo info) {
      owner.paintContent(graphics, area, heights);
    }
  }
}
