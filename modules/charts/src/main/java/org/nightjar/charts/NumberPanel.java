package org.nightjar.charts;

import java.util.List;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.workspace.Workspace;

/** The median and p99 of a number in the logs. */
record NumberPanel(NumberTrack number) implements PanelKind {
  private static final int LONGEST_TITLE = 60;

  @Override
  public int weight(Workspace workspace) {
    return 3;
  }

  @Override
  public Panel fill(Workspace workspace, ChartSettings settings, int pixels) {
    List<DistributionPanel.Series> series =
        List.of(
            new DistributionPanel.Series(
                number.scope(),
                settings.theme().series().get(6),
                number.values().over(LogPanel.grid(workspace, settings.range(), pixels))));
    String name = PlainText.escape(number.name());
    String title =
        name.length() > LONGEST_TITLE ? name.substring(0, LONGEST_TITLE - 1) + "…" : name;
    return switch (number.kind()) {
      case NANOSECONDS -> DistributionPanel.ofDurations(settings, title, series);
      case BYTES -> DistributionPanel.ofAmounts(settings, title, "B", series);
      case PLAIN -> DistributionPanel.ofAmounts(settings, title, "", series);
    };
  }
}
