package org.nightjar.desktop.timeline;

import java.awt.Point;
import java.awt.event.MouseEvent;
import java.util.Optional;
import java.util.OptionalInt;
import javax.swing.SwingUtilities;
import org.nightjar.charts.PanelChoice;
import org.nightjar.charts.TimeScale;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.time.TimeRange;

/** What dragging on the timeline does: select, adjust the selection, pan, or move a panel. */
record Drags(TimelineCanvas canvas, WorkspaceModel model) {
  /** One that is under way. */
  interface Drag {
    void moveTo(Point point);

    default void drop(Point point) {}
  }

  private static final int GRIP = 4;

  Optional<Drag> startedBy(MouseEvent event, Painted painted) {
    Point start = event.getPoint();
    boolean left = SwingUtilities.isLeftMouseButton(event);
    if (SwingUtilities.isMiddleMouseButton(event)
        || (left && (event.isShiftDown() || start.y >= painted.rulerTop()))) {
      return Optional.of(panning(painted.scale(), start));
    }
    if (!left) {
      return Optional.empty();
    }
    Optional<PanelStack.Row> gripped =
        painted.stack().rowAt(start.y).filter(row -> PanelButtons.at(row, start).isPresent());
    return Optional.of(
        gripped.isPresent()
            ? moving(gripped.get().panel().choice(), painted.stack())
            : selecting(fixedEdge(painted, start).orElse(painted.scale().timeAt(start.x))));
  }

  /** If the point is on one edge of the selection, the time of the other. */
  Optional<Long> fixedEdge(Painted painted, Point point) {
    TimeRange selection = model.selection().orElse(null);
    if (selection == null || point.y >= painted.rulerTop()) {
      return Optional.empty();
    }
    int toStart = distance(painted.scale(), selection.start(), point);
    int toEnd = distance(painted.scale(), selection.end(), point);
    return Math.min(toStart, toEnd) > GRIP
        ? Optional.empty()
        : Optional.of(toStart < toEnd ? selection.end() : selection.start());
  }

  private static int distance(TimeScale scale, long time, Point point) {
    return scale.shows(new TimeRange(time, time))
        ? Math.abs(scale.xOf(time) - point.x)
        : Integer.MAX_VALUE;
  }

  private Drag selecting(long fixed) {
    return point ->
        canvas
            .painted()
            .map(painted -> painted.scale().timeAt(point.x))
            .ifPresent(
                time -> model.select(new TimeRange(Math.min(fixed, time), Math.max(fixed, time))));
  }

  private Drag panning(TimeScale scale, Point start) {
    return point -> {
      canvas.skipGlide();
      model.zoomTo(Zoom.moved(scale.range(), (double) (start.x - point.x) / scale.plotWidth()));
    };
  }

  private Drag moving(PanelChoice moved, PanelStack stack) {
    int from = canvas.choices().indexOf(moved);
    return new Drag() {
      @Override
      public void moveTo(Point point) {
        canvas.showDropLine(
            target(point)
                .map(row -> OptionalInt.of(isAbove(row) ? row.first() : row.end()))
                .orElse(OptionalInt.empty()));
      }

      @Override
      public void drop(Point point) {
        canvas.showDropLine(OptionalInt.empty());
        target(point)
            .ifPresent(row -> new TimelineMenus(canvas, model).move(moved, row.panel().choice()));
      }

      private Optional<PanelStack.Row> target(Point point) {
        return stack.rowAt(point.y).filter(row -> !row.panel().choice().equals(moved));
      }

      private boolean isAbove(PanelStack.Row row) {
        return canvas.choices().indexOf(row.panel().choice()) < from;
      }
    };
  }
}
