package org.nightjar.charts;

import java.awt.Color;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** Bits on the wire, over all captures. */
final class TrafficPanel implements PanelKind {
  private static final int PIXELS_PER_BAR = 5;

  @Override
  public int weight(Workspace workspace) {
    return workspace.sources(PacketSource.class).stream()
            .anyMatch(capture -> capture.status().extent() != null)
        ? 3
        : 0;
  }

  @Override
  public Panel fill(Workspace workspace, ChartSettings settings, int pixels) {
    Grid grid = Grid.covering(settings.range(), pixels / PIXELS_PER_BAR);
    Panel panel =
        new Panel(settings, "Traffic", "mean over " + Durations.format(grid.width()), "bit/s", 1);
    Buckets bytes = new Buckets(grid);
    bytes.watch(grid.range());
    workspace.sources(PacketSource.class).forEach(capture -> capture.traffic().addTo(bytes));

    Theme theme = settings.theme();
    if (grid.width() > Nanos.SECOND) {
      Color faint = Theme.mix(theme.series().get(2), theme.background(), 0.75);
      panel.addSteps(grid, bucket -> bytes.high(bucket) * Byte.SIZE, faint);
      panel.addLegend("busiest second", faint);
    }
    panel.addSteps(
        grid,
        bucket -> bytes.rate(bucket) * Byte.SIZE,
        Theme.mix(theme.series().get(2), theme.background(), 0.3));
    return panel;
  }
}
