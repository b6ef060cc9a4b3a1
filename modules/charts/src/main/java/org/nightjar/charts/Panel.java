package org.nightjar.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.RoundRectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.block.ColumnArrangement;
import org.jfree.chart.block.FlowArrangement;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.VerticalAlignment;
import org.jfree.data.xy.DefaultXYDataset;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.track.Grid;

/** One chart of the timeline, being filled. What is added later is drawn on top. */
final class Panel {
  /** One part of a stack of bars. */
  record Layer(IntToDoubleFunction amount, Color color) {}

  private static final Shape SWATCH = new RoundRectangle2D.Double(-4.5, -4.5, 9, 9, 3, 3);
  private static final int LONGEST_LABEL = 40;
  private static final int AXIS_LABELS_HEIGHT = 20;

  private final ChartSettings settings;
  private final NumberAxis values;
  private final XYPlot plot = new XYPlot();
  private final LegendItemCollection legend = new LegendItemCollection();
  private int layers;
  private double highest;
  private double lowest;

  /** {@code leastTop} keeps the axis from magnifying next to nothing. */
  Panel(ChartSettings settings, String title, String subtitle, String unit, double leastTop) {
    this(settings, title, subtitle, new AmountAxis(unit), leastTop);
  }

  Panel(ChartSettings settings, String title, String subtitle, NumberAxis values, double leastTop) {
    this.settings = settings;
    this.highest = leastTop;
    this.values = values;
    LegendItem heading = text(title, settings.theme().text());
    heading.setLabelFont(Theme.HEADING);
    legend.add(heading);
    legend.add(text(subtitle + "   ", settings.theme().faintText()));
  }

  private static LegendItem text(String label, Color color) {
    LegendItem item = new LegendItem(label, null, null, null, new Rectangle(), color);
    item.setShapeVisible(false);
    item.setLabelPaint(color);
    return item;
  }

  void addLegend(String label, Color color) {
    String plain = PlainText.escape(label);
    String shown =
        plain.length() > LONGEST_LABEL ? plain.substring(0, LONGEST_LABEL - 1) + "…" : plain;
    legend.add(new LegendItem(shown + " ", null, null, null, SWATCH, color));
  }

  /** A filled area whose height is constant across each bucket. NaN leaves a gap. */
  void addSteps(Grid grid, IntToDoubleFunction height, Color color) {
    double[][] points = new double[2][grid.count() * 2];
    for (int bucket = 0; bucket < grid.count(); bucket++) {
      points[0][2 * bucket] = position(grid.startOf(bucket));
      points[0][2 * bucket + 1] = position(grid.startOf(bucket + 1));
      points[1][2 * bucket] = points[1][2 * bucket + 1] = height.applyAsDouble(bucket);
    }
    add(points, new XYAreaRenderer(), color);
  }

  /** A line through the middle of each bucket. NaN leaves a gap. */
  void addLine(Grid grid, IntToDoubleFunction height, Color color) {
    double[][] points = new double[2][grid.count()];
    for (int bucket = 0; bucket < grid.count(); bucket++) {
      points[0][bucket] = position(grid.startOf(bucket) + grid.width() / 2);
      points[1][bucket] = height.applyAsDouble(bucket);
    }
    add(points, new BrokenLine(points[1]), color);
  }

  /** A bar from {@code low} to {@code high} across each bucket. NaN leaves a gap. */
  void addBand(Grid grid, IntToDoubleFunction low, IntToDoubleFunction high, Color color) {
    XYIntervalSeries bars = new XYIntervalSeries(layers, false, true);
    for (int bucket = 0; bucket < grid.count(); bucket++) {
      double left = position(grid.startOf(bucket));
      double bottom = low.applyAsDouble(bucket);
      double top = high.applyAsDouble(bucket);
      if (bottom < top) {
        bars.add(left, left, position(grid.startOf(bucket + 1)), top, bottom, top);
        makeRoomFor(bottom);
        makeRoomFor(top);
      }
    }
    XYIntervalSeriesCollection dataset = new XYIntervalSeriesCollection();
    dataset.addSeries(bars);
    XYBarRenderer renderer = new XYBarRenderer();
    renderer.setUseYInterval(true);
    renderer.setShadowVisible(false);
    renderer.setBarPainter(new StandardXYBarPainter());
    add(dataset, renderer, color);
  }

  /** Marks buckets in a strip under all else. Add it last, when the scale is known. */
  void addStrip(Grid grid, IntPredicate marked, Color color) {
    double top = lowest;
    lowest -= highest * 0.09;
    double bottom = lowest;
    addBand(grid, bucket -> marked.test(bucket) ? bottom : top, bucket -> top, color);
  }

  /**
   * Stacked bars that hang under all else, on a scale of their own in which even the least shows.
   * Add them last.
   */
  void addHangingBars(Grid grid, List<Layer> stack) {
    double[] totals = new double[grid.count()];
    Arrays.setAll(
        totals,
        bucket -> stack.stream().mapToDouble(each -> each.amount.applyAsDouble(bucket)).sum());
    double most = Arrays.stream(totals).max().orElse(0);
    double room = highest * 0.3;
    double[] tops = new double[grid.count()];
    Arrays.fill(tops, lowest);
    for (Layer layer : stack) {
      double[] bottoms = tops.clone();
      for (int bucket = 0; bucket < totals.length; bucket++) {
        if (totals[bucket] > 0) {
          double length = room * (0.2 + 0.8 * totals[bucket] / most);
          bottoms[bucket] -= length * layer.amount.applyAsDouble(bucket) / totals[bucket];
        }
      }
      addBand(grid, bucket -> bottoms[bucket], bucket -> tops[bucket], layer.color);
      System.arraycopy(bottoms, 0, tops, 0, tops.length);
    }
  }

  void addMarker(long time, Color color) {
    Stroke dashed =
        new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {3, 3}, 0);
    plot.addDomainMarker(new ValueMarker(position(time), color, dashed));
  }

  private double position(long time) {
    return (double) (time - settings.range().start());
  }

  private void add(double[][] points, XYItemRenderer renderer, Color color) {
    Arrays.stream(points[1]).filter(Double::isFinite).forEach(this::makeRoomFor);
    DefaultXYDataset dataset = new DefaultXYDataset();
    dataset.addSeries(layers, points);
    add(dataset, renderer, color);
  }

  private void makeRoomFor(double height) {
    lowest = Math.min(lowest, height);
    highest = Math.max(highest, height);
  }

  private void add(XYDataset dataset, XYItemRenderer renderer, Color color) {
    renderer.setSeriesPaint(0, color);
    plot.setDataset(layers, dataset);
    plot.setRenderer(layers++, renderer);
  }

  /** The plot has the same left and right edges in every panel, so that times line up. */
  JFreeChart chart(boolean withTimeLabels) {
    Theme theme = settings.theme();
    TimeAxis times = new TimeAxis(settings);
    style(times);
    style(values);
    times.setTickLabelsVisible(withTimeLabels);
    times.setAxisLineVisible(true);
    values.setTickLabelInsets(new RectangleInsets(0, 2, 0, 6));
    values.setRange(lowest, highest > Double.MIN_NORMAL || lowest < 0 ? highest * 1.08 : 1);
    plot.setDomainAxis(times);
    plot.setRangeAxis(values);
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setDomainGridlinePaint(theme.gridLine());
    plot.setRangeGridlinePaint(theme.gridLine());
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    plot.setInsets(new RectangleInsets(4, 0, withTimeLabels ? AXIS_LABELS_HEIGHT : 4, 0));
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    AxisSpace margins = new AxisSpace();
    margins.setLeft(Timeline.LEFT_MARGIN);
    margins.setRight(Timeline.RIGHT_MARGIN);
    plot.setFixedRangeAxisSpace(margins);
    plot.setFixedDomainAxisSpace(new AxisSpace());

    JFreeChart chart = new JFreeChart(null, null, plot, false);
    chart.setBackgroundPaint(theme.background());
    chart.setTextAntiAlias(true);
    chart.addLegend(heading());
    return chart;
  }

  private LegendTitle heading() {
    LegendTitle heading =
        new LegendTitle(
            () -> legend,
            new FlowArrangement(HorizontalAlignment.LEFT, VerticalAlignment.CENTER, 2, 0),
            new ColumnArrangement());
    heading.setPosition(RectangleEdge.TOP);
    heading.setHorizontalAlignment(HorizontalAlignment.LEFT);
    heading.setMargin(4, Timeline.LEFT_MARGIN - 8, 0, Timeline.RIGHT_MARGIN);
    heading.setItemFont(Theme.FONT);
    heading.setItemPaint(settings.theme().text());
    return heading;
  }

  private void style(ValueAxis axis) {
    axis.setTickLabelFont(Theme.FONT);
    axis.setTickLabelPaint(settings.theme().faintText());
    axis.setAxisLinePaint(settings.theme().neutral());
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
  }
}
