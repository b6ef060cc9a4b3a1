package org.nightjar.charts;

import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** Draws the panels that a workspace has data for, one above the other, on one time axis. */
public final class Timeline {
  /** The time axis runs from this many pixels in from the left, */
  public static final int LEFT_MARGIN = 84;

  /** to this many in from the right. */
  public static final int RIGHT_MARGIN = 18;

  private static final List<PanelKind> KINDS =
      List.of(new CpuPanel(), new LogPanel(), new ReplyPanel(), new TrafficPanel());
  private static final int TIME_LABELS_HEIGHT = 16;
  private static final int MOST_MARKERS = 200;
  private static final int USUAL_PIXELS = 1000;

  private Timeline() {}

  /**
   * What to show of a workspace's extent. A single instant gets a second around it, and a log gets
   * room for its first and last bars.
   */
  public static TimeRange fit(Workspace workspace, TimeRange extent) {
    TimeRange range =
        extent.length() < Nanos.MICROSECOND
            ? new TimeRange(extent.start() - Nanos.SECOND / 2, extent.start() + Nanos.SECOND / 2)
            : extent;
    return workspace.sources(LogSource.class).stream()
            .anyMatch(log -> log.status().extent() != null)
        ? LogPanel.grid(workspace, range, USUAL_PIXELS).range()
        : range;
  }

  private static List<PanelKind> kinds(List<NumberTrack> numbers) {
    return Stream.concat(KINDS.stream(), numbers.stream().map(NumberPanel::new)).toList();
  }

  /** The summed relative heights of the panels that have data. */
  public static int weight(Workspace workspace, List<NumberTrack> numbers) {
    return kinds(numbers).stream().mapToInt(kind -> kind.weight(workspace)).sum();
  }

  /** May take long, so keep it off the event thread. */
  public static void draw(
      Workspace workspace, ChartSettings settings, Graphics2D graphics, Rectangle area) {
    graphics.setColor(settings.theme().background());
    graphics.fill(area);
    List<PanelKind> kinds = kinds(settings.numbers());
    int[] weights = kinds.stream().mapToInt(kind -> kind.weight(workspace)).toArray();
    int total = Arrays.stream(weights).sum();
    int above = 0;
    int top = area.y;
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] == 0) {
        continue;
      }
      above += weights[i];
      boolean last = above == total;
      int bottom =
          area.y + (last ? area.height : (area.height - TIME_LABELS_HEIGHT) * above / total);
      Panel panel =
          kinds
              .get(i)
              .fill(workspace, settings, Math.max(1, area.width - LEFT_MARGIN - RIGHT_MARGIN));
      workspace.events().stream()
          .filter(
              event ->
                  event.kind() == Event.Kind.LOSS
                      && settings.range().contains(event.when().start()))
          .limit(MOST_MARKERS)
          .forEach(
              event -> panel.addMarker(event.when().start(), settings.theme().level(Level.ERROR)));
      panel.chart(last).draw(graphics, new Rectangle(area.x, top, area.width, bottom - top));
      top = bottom;
    }
  }
}
