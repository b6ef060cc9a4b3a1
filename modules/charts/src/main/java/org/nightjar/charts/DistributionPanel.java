package org.nightjar.charts;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jfree.chart.axis.NumberAxis;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histograms;

/** Draws distributions: each as a line of its median, under bands up to its p99 and its max. */
final class DistributionPanel {
  /** {@code otherRun} is the same distribution's median there. */
  record Distribution(
      String name,
      Color color,
      Values median,
      Values p99,
      Values highest,
      Optional<Values> otherRun) {
    Distribution(String name, Color color, Histograms values, Optional<Values> otherRun) {
      this(
          name,
          color,
          quantile(values, 0.5),
          quantile(values, 0.99),
          quantile(values, 1),
          otherRun);
    }
  }

  /** A line goes on over so many buckets in which nothing happened to be measured. */
  private static final int LONGEST_BRIDGE = 3;

  private static final int STANDING_OUT_FACTOR = 10;

  private DistributionPanel() {}

  /** The few that are far above the rest, and that the faint band of the maximum would hide. */
  static Values standingOut(Values highest) {
    double least = STANDING_OUT_FACTOR * highest.quantile(0.9);
    return highest.map(value -> value >= least ? value : Double.NaN);
  }

  /** A bridge over buckets that some wait lasted through would show a stall as health. */
  static Values withoutStalls(Values line, Values longest) {
    return new Values(
        line.grid(),
        bucket -> {
          int next = bucket;
          while (next - bucket < LONGEST_BRIDGE && Double.isNaN(longest.get(next))) {
            next++;
          }
          boolean stalled =
              next > bucket && longest.get(next) >= (double) (next - bucket) * line.grid().width();
          return stalled ? Double.NaN : line.get(bucket);
        });
  }

  static Values quantile(Histograms values, double share) {
    return new Values(values.grid(), bucket -> values.at(bucket).quantile(share));
  }

  /**
   * Nanoseconds get a logarithmic axis, and other numbers a linear one.
   *
   * @param measure starts the subtitle; empty if the title says it all
   */
  static Panel fill(
      PanelRequest request,
      String id,
      String measure,
      Grid grid,
      Unit unit,
      List<Distribution> all) {
    NumberAxis axis = new AmountAxis(unit, /* signed= */ true);
    DoubleUnaryOperator height = DoubleUnaryOperator.identity();
    if (unit == Unit.NANOSECONDS) {
      DurationAxis durations = new DurationAxis(lowest(all));
      axis = durations;
      height = durations::heightOf;
    }
    String subtitle =
        measure + "median, shaded to p99 and max, per " + Durations.format(grid.width());
    Panel panel =
        request.panel(id, subtitle, axis, unit == Unit.NANOSECONDS ? 1 : Double.MIN_NORMAL);
    List<Panel.Part> lines = new ArrayList<>();
    for (Distribution each : all) {
      Series series = panel.addSeries(each.name, each.color);
      Values median = each.median.map(height);
      panel.addBand(series, median, each.p99.map(height), all.size() > 2 ? 44 : 60);
      panel.addBand(series, each.p99.map(height), each.highest.map(height), 24);
      Values line = median.bridged(LONGEST_BRIDGE);
      if (unit == Unit.NANOSECONDS) {
        line = withoutStalls(line, each.highest);
        Values far = standingOut(each.highest).map(height);
        panel.addBand(series, median, far, 90);
        panel.addLine(series, far);
      }
      panel.report(series, "median", each.median, unit);
      panel.report(series, "p99", each.p99, unit);
      panel.report(series, "max", each.highest, unit);
      if (each.otherRun.isPresent()) {
        Values theirs = each.otherRun.get();
        panel.addOtherLine(series, theirs, theirs.map(height).bridged(LONGEST_BRIDGE), unit);
      }
      lines.add(0, new Panel.Part(series, line));
    }
    lines.forEach(line -> panel.addLine(line.series(), line.amounts()));
    return panel;
  }

  private static double lowest(List<Distribution> all) {
    return all.stream()
        .flatMap(each -> Stream.concat(Stream.of(each.median), each.otherRun.stream()))
        .mapToDouble(Values::lowest)
        .filter(Double::isFinite)
        .min()
        .orElse(0);
  }
}
