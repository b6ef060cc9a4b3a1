package org.nightjar.charts;

import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jfree.chart.axis.NumberAxis;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/**
 * What a panel is filled from.
 *
 * @param pixels across its plot
 * @param height about how many pixels its plot can have
 */
record PanelRequest(Workspace workspace, ChartSettings settings, int pixels, int height) {
  /** The statistic under which the other run's numbers are reported. */
  static final String OTHER_RUN = "other run";

  private static final int MOST_OF_FINDINGS = 3;

  /** The series of a panel that the first few findings in view are about, one for each. */
  Set<SeriesId> ofFindings(String panel) {
    return settings.marks().stream()
        .filter(mark -> !mark.when().intersection(range()).isEmpty())
        .flatMap(mark -> mark.series().stream().filter(id -> id.panel().equals(panel)).limit(1))
        .distinct()
        .limit(MOST_OF_FINDINGS)
        .collect(Collectors.toSet());
  }

  TimeRange range() {
    return settings.range();
  }

  Theme theme() {
    return settings.theme();
  }

  Grid grid(int pixelsPerBucket) {
    return Grid.covering(range(), pixels / pixelsPerBucket);
  }

  Panel panel(String id, String subtitle, NumberAxis axis, double leastTop) {
    return new Panel(id, settings.layout(), subtitle, axis, leastTop);
  }

  /** Reads the other run as long after its start as the grid is after this run's. */
  Optional<Values> ofOtherRun(Grid grid, BiFunction<Workspace, Grid, Values> reader) {
    OtherRun other = settings.otherRun();
    Optional<TimeRange> mine = workspace.extent();
    if (other == null || mine.isEmpty()) {
      return Optional.empty();
    }
    return other
        .workspace()
        .extent()
        .map(
            theirs -> {
              // Whole seconds, since rows are summed by the second.
              long shift = second(theirs.start()) - second(mine.get().start());
              Grid moved = new Grid(grid.start() + shift, grid.width(), grid.count());
              return reader.apply(other.workspace(), moved).on(grid);
            })
        .filter(values -> Double.isFinite(values.highest()));
  }

  private static long second(long time) {
    return time - Math.floorMod(time, Nanos.SECOND);
  }
}
