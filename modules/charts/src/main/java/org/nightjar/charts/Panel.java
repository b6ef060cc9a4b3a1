package org.nightjar.charts;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.NumberAxis;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.track.Grid;

/** What one chart of the timeline holds. What is added later is drawn on top. */
final class Panel {
  /** One series' share of a stack. */
  record Part(Series series, Values amounts) {}

  /** A layer with no series is never faded or hidden. */
  record Painted(Layer layer, Color color, @Nullable Series series) {}

  /** A colour that stands for an amount and not for a series. */
  record Shade(String label, Color color) {}

  private static final double HEADROOM = 1.08;

  private final String id;
  private final TimelineLayout layout;
  private final String subtitle;
  private final NumberAxis axis;
  private final List<Series> legend = new ArrayList<>();
  private final List<Shade> shades = new ArrayList<>();
  private final List<Painted> layers = new ArrayList<>();
  private final List<SeriesStatistic> readings = new ArrayList<>();
  private double highest;
  private double lowest;
  private boolean hasBars;

  /** {@code leastTop} keeps the axis from magnifying next to nothing. */
  Panel(String id, TimelineLayout layout, String subtitle, NumberAxis axis, double leastTop) {
    this.id = id;
    this.layout = layout;
    this.subtitle = subtitle;
    this.axis = axis;
    this.highest = leastTop;
  }

  /** Puts a series in the legend, in the state that the layout has for its name. */
  Series addSeries(String name, Color color) {
    return addSeries(name, name, color);
  }

  Series addSeries(String name, String label, Color color) {
    SeriesId key = new SeriesId(id, name);
    return addSeries(new Series(key, label, color, layout.stateOf(key), List.of()));
  }

  Series addSeries(Series series) {
    legend.add(series);
    return series;
  }

  void addShade(String label, Color color) {
    shades.add(new Shade(label, color));
  }

  /** Offers numbers to the crosshair and to export. A series' first are its main ones. */
  void report(Series series, String statistic, Values values, Unit unit) {
    if (!series.isHidden()) {
      readings.add(new SeriesStatistic(series, statistic, values, unit));
    }
  }

  void addLine(Series series, Values heights) {
    add(new Layer.Line(heights, false), series.color(), series);
  }

  /** What a series was in the other run, and the heights at which that is drawn. */
  void addOtherLine(Series series, Values amounts, Values heights, Unit unit) {
    add(new Layer.Line(heights, true), series.color(), series);
    report(series, PanelRequest.OTHER_RUN, amounts, unit);
  }

  /** What the other run had in all, to set against a stack. */
  void addOtherTotal(Values total, Unit unit, Theme theme) {
    Series series = addSeries(PanelRequest.OTHER_RUN, theme.text());
    add(new Layer.Line(total, true), series.color(), series);
    report(series, "total", total, unit);
  }

  /** What the other run had beyond the series that the two have in common. */
  void addOtherRest(Values rest, Unit unit, Theme theme) {
    Series series = addSeries("rest of the " + PanelRequest.OTHER_RUN, theme.text());
    add(new Layer.Line(rest, true), series.color(), series);
    report(series, "average", rest, unit);
  }

  void addArea(Series series, Values heights, int alpha) {
    addBand(series, Values.constant(heights.grid(), 0), heights, alpha);
  }

  void addBand(Series series, Values low, Values high, int alpha) {
    add(new Layer.Band(low, high), Theme.translucent(series.color(), alpha), series);
  }

  /** The first part is at the bottom. */
  void addStack(Grid grid, List<Part> parts) {
    hasBars = true;
    Values below = Values.constant(grid, 0);
    for (Part part : visible(parts)) {
      Values above = below.plus(part.amounts);
      addBand(part.series, below, above, 255);
      below = above;
    }
  }

  /** A stack without steps, which leaves a gap where no part has a number. */
  void addSmoothStack(Grid grid, List<Part> parts) {
    Values below = Values.constant(grid, Double.NaN);
    for (Part part : visible(parts)) {
      Values above = below.plus(part.amounts);
      Layer ribbon = new Layer.Ribbon(below.plus(Values.constant(grid, 0)), above);
      add(ribbon, part.series.color(), part.series);
      below = above;
    }
  }

  /** Marks the buckets above zero in a strip under all else. Add it last. */
  void addStrip(Values counts, Color color) {
    double top = lowest - highest * 0.03;
    double bottom = top - highest * 0.07;
    Values bottoms = counts.map(count -> count > 0 ? bottom : Double.NaN);
    add(new Layer.Band(bottoms, Values.constant(counts.grid(), top)), color, null);
  }

  /**
   * Stacked bars that hang under all else, on a scale of their own in which even the least shows.
   * Add them last.
   */
  void addHangingBars(Grid grid, List<Part> parts) {
    Values totals =
        visible(parts).stream().map(Part::amounts).reduce(Values.constant(grid, 0), Values::plus);
    double most = totals.highest();
    double room = highest * 0.3;
    Values above = Values.constant(grid, lowest);
    for (Part part : visible(parts)) {
      Values below =
          above.plus(
              new Values(
                  grid,
                  bucket -> {
                    double total = totals.get(bucket);
                    return -room * (0.2 + 0.8 * total / most) * part.amounts.get(bucket) / total;
                  }));
      addBand(part.series, below, above, 255);
      above = below;
    }
  }

  private static List<Part> visible(List<Part> parts) {
    return parts.stream().filter(part -> !part.series.isHidden()).toList();
  }

  void add(Layer layer, Color color, @Nullable Series series) {
    if (series == null || !series.isHidden()) {
      layers.add(new Painted(layer, color, series));
      for (Values heights : layer.heights()) {
        lowest = Math.min(lowest, heights.lowest());
        highest = Math.max(highest, heights.highest());
      }
    }
  }

  /** With a range that holds all that was added. */
  NumberAxis axis() {
    double top = highest > Double.MIN_NORMAL || lowest < 0 ? highest : 1;
    axis.setRange(lowest, hasRows() ? top : top * HEADROOM);
    return axis;
  }

  /** Whether it has nothing to draw, although no series is hidden. A bar of zero is nothing. */
  boolean isBlank() {
    return legend.stream().noneMatch(Series::isHidden)
        && readings.stream()
            .map(reading -> reading.values().highest())
            .noneMatch(highest -> hasBars ? highest > 0 : Double.isFinite(highest));
  }

  /** Whether each series has a row of its own, in the order of the readings. */
  boolean hasRows() {
    return axis instanceof RowAxis;
  }

  /** Whether a series stands back, because another is highlighted. */
  boolean fades(@Nullable Series series) {
    return series != null
        && !series.isHighlighted()
        && legend.stream().anyMatch(Series::isHighlighted);
  }

  String subtitle() {
    return subtitle;
  }

  List<Series> legend() {
    return legend;
  }

  List<Shade> shades() {
    return shades;
  }

  List<Painted> layers() {
    return layers;
  }

  List<SeriesStatistic> readings() {
    return readings;
  }
}
