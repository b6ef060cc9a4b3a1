package org.nightjar.desktop.timeline;

import java.awt.Point;
import java.util.Optional;
import org.nightjar.charts.ChartSettings;
import org.nightjar.charts.MarkLane;
import org.nightjar.charts.Series;
import org.nightjar.charts.Theme;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.TimeScale;
import org.nightjar.charts.TimelinePicture;

/**
 * What the canvas last painted, which is what the user aims at.
 *
 * @param scale of the range on the screen, which the picture may be yet to catch up with
 * @param rulerTop where the panels end
 */
record Painted(
    TimelinePicture picture, TimeScale scale, MarkLane lane, PanelStack stack, int rulerTop) {
  ChartSettings settings() {
    return picture.timeline().settings();
  }

  Theme theme() {
    return settings().theme();
  }

  boolean isInPlots(int x) {
    return x >= scale.left() && x <= scale.right();
  }

  Optional<TimeMark> markAt(Point point) {
    return point.y >= 0 && point.y < picture.laneHeight() ? lane.markAt(point.x) : Optional.empty();
  }

  Optional<Series> seriesAt(Point point) {
    return stack.rowAt(point.y).flatMap(row -> row.seriesAt(point));
  }
}
