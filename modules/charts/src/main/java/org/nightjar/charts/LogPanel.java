package org.nightjar.charts;

import java.awt.Color;
import java.util.EnumMap;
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

  @Override
  public int weight(Workspace workspace) {
    return workspace.sources(LogSource.class).stream().anyMatch(log -> log.status().rows() > 0)
        ? 3
        : 0;
  }

  @Override
  public Panel fill(Workspace workspace, ChartSettings settings, int pixels) {
    Grid grid = grid(workspace, settings.range(), pixels);
    String per = grid.width() == Nanos.SECOND ? "second" : Durations.format(grid.width());
    Panel panel = new Panel(settings, "Log rate", "records per " + per, "", 2);

    Map<Level, Buckets> levels = new EnumMap<>(Level.class);
    for (LogSource log : workspace.sources(LogSource.class)) {
      log.records()
          .forEach(
              (level, track) ->
                  track.addTo(levels.computeIfAbsent(level, first -> new Buckets(grid))));
    }
    for (Level level : levels.keySet()) {
      Color color = settings.theme().level(level);
      panel.addSteps(grid, bucket -> atLeast(level, levels, bucket), color);
      panel.addLegend(
          level == Level.NONE ? "no level" : level.name().toLowerCase(Locale.ROOT), color);
    }
    Matches matches = settings.matches();
    if (matches != null) {
      Buckets found = matches.count().over(grid);
      Color ink = settings.theme().text();
      panel.addLine(grid, bucket -> found.sum(bucket) > 0 ? found.sum(bucket) : Double.NaN, ink);
      panel.addLegend(matches.complete() ? "matches" : "matches found so far", ink);
    }
    // One error among thousands of records would be too thin to see in the stack.
    if (levels.containsKey(Level.ERROR) || levels.containsKey(Level.FATAL)) {
      panel.addStrip(
          grid,
          bucket -> atLeast(Level.ERROR, levels, bucket) > 0,
          Theme.translucent(settings.theme().level(Level.ERROR), 130));
    }
    return panel;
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

  private static double atLeast(Level least, Map<Level, Buckets> levels, int bucket) {
    return levels.entrySet().stream()
        .filter(level -> level.getKey().compareTo(least) >= 0)
        .mapToDouble(level -> level.getValue().sum(bucket))
        .sum();
  }
}
