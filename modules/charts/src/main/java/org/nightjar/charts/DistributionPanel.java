package org.nightjar.charts;

import java.awt.Color;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histograms;

/** Draws distributions: each as a line of its median, under a band that reaches its p99. */
final class DistributionPanel {
  /** One distribution, merged over the panel's {@link #grid}. */
  record Series(String label, Color color, Histograms values) {}

  private static final int PIXELS_PER_BUCKET = 6;

  private DistributionPanel() {}

  static Grid grid(ChartSettings settings, int pixels) {
    return Grid.covering(settings.range(), pixels / PIXELS_PER_BUCKET);
  }

  /** For nanoseconds, on a logarithmic axis. */
  static Panel ofDurations(ChartSettings settings, String title, List<Series> all) {
    double lowest =
        all.stream()
            .map(Series::values)
            .flatMapToDouble(
                values ->
                    IntStream.range(0, values.grid().count())
                        .mapToDouble(bucket -> values.at(bucket).median()))
            .filter(Double::isFinite)
            .min()
            .orElse(0);
    DurationAxis axis = new DurationAxis(lowest);
    return fill(new Panel(settings, title, subtitle(all), axis, 1), all, axis::heightOf);
  }

  /** For any other numbers, on a linear axis. The unit may be empty. */
  static Panel ofAmounts(ChartSettings settings, String title, String unit, List<Series> all) {
    Panel panel =
        new Panel(settings, title, subtitle(all), AmountAxis.fractional(unit), Double.MIN_NORMAL);
    return fill(panel, all, value -> value);
  }

  private static String subtitle(List<Series> all) {
    return "median, shaded up to p99"
        + (all.isEmpty() ? "" : ", per " + Durations.format(all.get(0).values.grid().width()));
  }

  private static Panel fill(Panel panel, List<Series> all, DoubleUnaryOperator height) {
    double[][] medians = new double[all.size()][];
    for (int i = 0; i < all.size(); i++) {
      Series series = all.get(i);
      double[] low = heights(series.values, 0.5, height);
      double[] high = heights(series.values, 0.99, height);
      medians[i] = low;
      panel.addBand(
          series.values.grid(),
          bucket -> low[bucket],
          bucket -> high[bucket],
          Theme.translucent(series.color, all.size() > 2 ? 36 : 56));
      if (!series.label.isEmpty()) {
        panel.addLegend(series.label, series.color);
      }
    }
    for (int i = all.size() - 1; i >= 0; i--) {
      double[] median = medians[i];
      panel.addLine(all.get(i).values.grid(), bucket -> median[bucket], all.get(i).color);
    }
    return panel;
  }

  private static double[] heights(Histograms values, double share, DoubleUnaryOperator height) {
    return IntStream.range(0, values.grid().count())
        .mapToDouble(bucket -> height.applyAsDouble(values.at(bucket).quantile(share)))
        .toArray();
  }
}
