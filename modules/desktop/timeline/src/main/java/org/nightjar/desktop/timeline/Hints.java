package org.nightjar.desktop.timeline;

import java.awt.Point;
import java.util.Optional;
import org.nightjar.charts.Series;

/** Says what a click would do. Fixed words come first, so that no name can make a tip HTML. */
final class Hints {
  private Hints() {}

  static Optional<String> at(Painted painted, Point point) {
    return painted
        .stack()
        .rowAt(point.y)
        .flatMap(
            row ->
                PanelButtons.at(row, point)
                    .map(button -> button.hint(row.panel().choice()))
                    .or(() -> row.seriesAt(point).map(Hints::of)));
  }

  private static String of(Series series) {
    return switch (series.state()) {
      case HIDDEN -> "Click to show " + series.label();
      case HIGHLIGHTED -> "Click to stop highlighting " + series.label();
      case PLAIN -> "Click to highlight " + series.label() + ", or Ctrl+click to hide it";
    };
  }
}
