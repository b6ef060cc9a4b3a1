package org.nightjar.charts;

import java.util.List;
import java.util.Optional;
import org.nightjar.charts.DistributionPanel.Distribution;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** The median and p99 of a number in the logs. */
record NumberPanel(NumberTrack number) implements PanelKind {
  @Override
  public String id() {
    return "number-" + Integer.toHexString(List.of(number.name(), number.scope()).hashCode());
  }

  @Override
  public String title() {
    return Labels.plain(number.name());
  }

  @Override
  public int weight(Workspace workspace) {
    return 3;
  }

  @Override
  public List<LogSource> sources(Workspace workspace) {
    return workspace.sources(LogSource.class);
  }

  @Override
  public Panel fill(PanelRequest request) {
    Grid grid = LogPanel.grid(request.workspace(), request.range(), request.pixels());
    Distribution values =
        new Distribution(
            number.scope().isEmpty() ? number.origin().all() : number.scope(),
            request.theme().series().get(6),
            number.values().over(grid),
            Optional.empty());
    Unit unit =
        switch (number.kind()) {
          case NANOSECONDS -> Unit.NANOSECONDS;
          case BYTES -> Unit.BYTES;
          case PLAIN -> Unit.NUMBER;
        };
    return DistributionPanel.fill(request, id(), /* measure= */ "", grid, unit, List.of(values));
  }
}
