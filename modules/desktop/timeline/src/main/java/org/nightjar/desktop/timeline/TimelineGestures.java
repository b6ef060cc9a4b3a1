package org.nightjar.desktop.timeline;

import java.awt.Cursor;
import java.awt.Point;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.Optional;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.PanelChoice;
import org.nightjar.charts.Series;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.TimelineLayout.Presence;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.WorkspaceModel;

/** The mouse on the timeline. What a drag does is in {@link Drags}. */
final class TimelineGestures extends MouseAdapter {
  private static final int SHORTEST_DRAG = 3;
  private static final double WHEEL_PAN = 0.1;
  private static final double WHEEL_ZOOM = 1.25;

  private final TimelineCanvas canvas;
  private final WorkspaceModel model;
  private final TimelineState state;
  private final Drags drags;
  private final TimelineMenus menus;
  private Point pressed = new Point();
  private Drags.@Nullable Drag drag;
  private boolean dragging;

  private TimelineGestures(TimelineCanvas canvas, WorkspaceModel model) {
    this.canvas = canvas;
    this.model = model;
    this.state = TimelineState.of(model);
    this.drags = new Drags(canvas, model);
    this.menus = new TimelineMenus(canvas, model);
  }

  static void install(TimelineCanvas canvas, WorkspaceModel model) {
    TimelineGestures gestures = new TimelineGestures(canvas, model);
    canvas.addMouseListener(gestures);
    canvas.addMouseMotionListener(gestures);
    canvas.addMouseWheelListener(gestures);
  }

  @Override
  public void mousePressed(MouseEvent event) {
    canvas.requestFocusInWindow();
    pressed = event.getPoint();
    dragging = false;
    drag = canvas.painted().flatMap(painted -> drags.startedBy(event, painted)).orElse(null);
    offerMenu(event);
  }

  @Override
  public void mouseDragged(MouseEvent event) {
    dragging |= drag != null && event.getPoint().distance(pressed) >= SHORTEST_DRAG;
    canvas.pointAt(event.getPoint(), dragging);
    if (drag != null && dragging) {
      drag.moveTo(event.getPoint());
    }
  }

  @Override
  public void mouseReleased(MouseEvent event) {
    if (drag != null && dragging) {
      drag.drop(event.getPoint());
    } else if (!offerMenu(event) && SwingUtilities.isLeftMouseButton(event)) {
      canvas.painted().ifPresent(painted -> click(painted, event));
    }
    drag = null;
    dragging = false;
    canvas.pointAt(canvas.contains(event.getPoint()) ? event.getPoint() : null, false);
  }

  private boolean offerMenu(MouseEvent event) {
    if (event.isPopupTrigger()) {
      canvas
          .painted()
          .ifPresent(
              painted ->
                  menus.at(painted, event.getPoint()).show(canvas, event.getX(), event.getY()));
    }
    return event.isPopupTrigger();
  }

  private void click(Painted painted, MouseEvent event) {
    Point point = event.getPoint();
    Optional<TimeMark> mark = painted.markAt(point);
    PanelStack.Row row = painted.stack().rowAt(point.y).orElse(null);
    Optional<Series> series = painted.seriesAt(point);
    if (mark.isPresent()) {
      choose(mark.get());
    } else if (row != null && series.isPresent()) {
      if (series.get().isHidden() || event.isControlDown() || event.isMetaDown()) {
        state.change(layout -> layout.togglingHidden(series.get().id()));
      } else {
        state.toggleHighlight(row.panel(), series.get(), event.isShiftDown());
      }
    } else if (row != null && point.x < painted.scale().left()) {
      PanelButtons.at(row, point).ifPresent(button -> press(button, row.panel().choice()));
    } else if (model
        .selection()
        .filter(each -> each.contains(painted.scale().timeAt(point.x)))
        .isEmpty()) {
      model.select(null);
    } else if (event.getClickCount() == 2) {
      model.selection().ifPresent(model::zoomTo);
    }
  }

  private void choose(TimeMark mark) {
    state
        .findingOf(mark)
        .ifPresentOrElse(
            Findings.of(model)::choose, () -> model.select(mark.when().widenedIfMoment()));
  }

  private void press(PanelButtons button, PanelChoice panel) {
    switch (button) {
      case PIN -> menus.togglePin(panel);
      case HIDE -> state.change(layout -> layout.with(panel.id(), Presence.HIDDEN));
      case MOVE -> {}
    }
  }

  @Override
  public void mouseMoved(MouseEvent event) {
    canvas.pointAt(event.getPoint(), false);
    int cursor =
        canvas
            .painted()
            .map(painted -> cursorAt(painted, event.getPoint()))
            .orElse(Cursor.DEFAULT_CURSOR);
    canvas.setCursor(Cursor.getPredefinedCursor(cursor));
  }

  private int cursorAt(Painted painted, Point point) {
    if (painted.markAt(point).isPresent() || Hints.at(painted, point).isPresent()) {
      return Cursor.HAND_CURSOR;
    }
    if (drags.fixedEdge(painted, point).isPresent()) {
      return Cursor.E_RESIZE_CURSOR;
    }
    if (point.y >= painted.rulerTop()) {
      return Cursor.MOVE_CURSOR;
    }
    return painted.isInPlots(point.x) ? Cursor.CROSSHAIR_CURSOR : Cursor.DEFAULT_CURSOR;
  }

  @Override
  public void mouseExited(MouseEvent event) {
    canvas.pointAt(null, false);
  }

  @Override
  public void mouseWheelMoved(MouseWheelEvent event) {
    double turn = event.getPreciseWheelRotation();
    boolean inMargin =
        canvas.painted().filter(painted -> !painted.isInPlots(event.getX())).isPresent();
    if ((inMargin || event.isAltDown()) && canvas.scroll(turn)) {
      return;
    }
    if (event.isShiftDown()) {
      Zoom.pan(model, turn * WHEEL_PAN);
    } else {
      Zoom.aboutPointer(model, canvas, Optional.of(event.getPoint()), Math.pow(WHEEL_ZOOM, turn));
    }
  }
}
