package org.nightjar.charts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.query.Matches;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.RoundSteps;
import org.nightjar.engine.workspace.Workspace;

/** Log records stacked by level, the worst at the bottom. */
final class LogPanel implements PanelKind {
  private static final int PIXELS_PER_BAR = 5;
  private static final int LEAST_BURST = 100;
  private static final int BURST_FACTOR = 10;

  @Override
  public String id() {
    return "logs";
  }

  @Override
  public String title() {
    return "Log rate";
  }

  @Override
  public String noun() {
    return "log records";
  }

  @Override
  public int weight(Workspace workspace) {
    return DataGaps.extentOf(sources(workspace)).isEmpty() ? 0 : 3;
  }

  @Override
  public List<LogSource> sources(Workspace workspace) {
    return workspace.sources(LogSource.class);
  }

  @Override
  public Panel fill(PanelRequest request) {
    Theme theme = request.theme();
    Grid grid = grid(request.workspace(), request.range(), request.pixels());
    String per = grid.width() == Nanos.SECOND ? "second" : Durations.format(grid.width());
    Panel panel = request.panel(id(), "records per " + per, new AmountAxis(Unit.COUNT, false), 2);

    List<Panel.Part> parts = new ArrayList<>();
    Values errors = Values.constant(grid, 0);
    Map<Level, Buckets> levels = byLevel(request.workspace(), grid);
    for (Map.Entry<Level, Buckets> each : levels.entrySet()) {
      Values counts = counts(each.getValue(), request.workspace());
      Level level = each.getKey();
      String name = level == Level.NONE ? "no level" : level.name().toLowerCase(Locale.ROOT);
      Series series = panel.addSeries(name, theme.level(level));
      panel.report(series, "count", counts, Unit.COUNT);
      parts.add(0, new Panel.Part(series, counts));
      if (level.compareTo(Level.ERROR) >= 0 && !series.isHidden()) {
        errors = errors.plus(counts);
      }
    }
    panel.addStack(grid, parts);
    addBursts(panel, levels.values(), grid, theme);
    Matches matches = request.settings().matches();
    if (matches != null) {
      Values found = new Values(grid, matches.count().over(grid)::sum);
      String label = matches.complete() ? "matches" : "matches in the part searched";
      Series series = panel.addSeries("matches", label, theme.text());
      panel.addLine(series, found.map(count -> count > 0 ? count : Double.NaN));
      panel.report(series, "count", found, Unit.COUNT);
    }
    request
        .ofOtherRun(grid, this::total)
        .ifPresent(total -> panel.addOtherTotal(total, Unit.COUNT, theme));
    // One error among thousands of records would be too thin to see in the stack.
    if (errors.highest() > 0) {
      panel.addStrip(errors, theme.level(Level.ERROR));
    }
    return panel;
  }

  /** Dots on the bars that hide a flood of one second, with its records as their numbers. */
  private static void addBursts(Panel panel, Collection<Buckets> levels, Grid grid, Theme theme) {
    double seconds = (double) grid.width() / Nanos.SECOND;
    Values totals =
        new Values(grid, bucket -> levels.stream().mapToDouble(each -> each.sum(bucket)).sum());
    Values bursts =
        new Values(
            grid,
            bucket -> {
              double most = levels.stream().mapToDouble(each -> each.high(bucket)).max().orElse(0);
              double usual = totals.get(bucket) / seconds;
              return most >= LEAST_BURST && most >= BURST_FACTOR * usual ? most : Double.NaN;
            });
    if (seconds > 1 && bursts.highest() > 0) {
      Series series = panel.addSeries("burst within a second", theme.text());
      panel.addLine(
          series,
          new Values(grid, bucket -> bursts.get(bucket) > 0 ? totals.get(bucket) : Double.NaN));
      panel.report(series, "count", bursts, Unit.COUNT);
    }
  }

  /** Records of all levels. */
  Values total(Workspace workspace, Grid grid) {
    return byLevel(workspace, grid).values().stream()
        .map(level -> counts(level, workspace))
        .reduce(Values.constant(grid, Double.NaN), Values::plus);
  }

  private Map<Level, Buckets> byLevel(Workspace workspace, Grid grid) {
    Map<Level, Buckets> sums = new EnumMap<>(Level.class);
    for (LogSource log : sources(workspace)) {
      log.records()
          .forEach(
              (level, track) ->
                  track.addTo(sums.computeIfAbsent(level, first -> new Buckets(grid))));
    }
    sums.values().forEach(sum -> sum.watch(grid.range()));
    return sums;
  }

  private Values counts(Buckets level, Workspace workspace) {
    return DataGaps.known(new Values(level.grid(), level::sum), sources(workspace), workspace);
  }

  /** Bars finer than the stamps would be a comb of full and empty ones. */
  static Grid grid(Workspace workspace, TimeRange range, int pixels) {
    long resolution =
        workspace.sources(LogSource.class).stream()
            .mapToLong(LogSource::resolution)
            .min()
            .orElse(1);
    long width =
        RoundSteps.atLeast(
            Math.max(resolution, range.length() / Math.max(1, pixels / PIXELS_PER_BAR)));
    return Grid.withWidth(range, width);
  }
}
