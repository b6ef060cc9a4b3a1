package org.nightjar.desktop.timeline;

import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.Map;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.time.TimeRange;

/** The mouse and keys on the timeline: drag selects, the wheel zooms, and with Shift it pans. */
final class TimelineGestures extends MouseAdapter {
  private static final int SHORTEST_DRAG = 3;
  private static final double PAN_STEP = 0.1;
  private static final double WHEEL_ZOOM = 1.25;

  private final TimelineCanvas canvas;
  private final WorkspaceModel model;
  private int pressedX;
  private long pressedTime;
  private boolean dragging;

  private TimelineGestures(TimelineCanvas canvas, WorkspaceModel model) {
    this.canvas = canvas;
    this.model = model;
  }

  static void install(TimelineCanvas canvas, WorkspaceModel model) {
    TimelineGestures gestures = new TimelineGestures(canvas, model);
    canvas.addMouseListener(gestures);
    canvas.addMouseMotionListener(gestures);
    canvas.addMouseWheelListener(gestures);
    Map<String, Runnable> anywhere =
        Map.of(
            "W", () -> Zoom.aboutCentre(model, 1 / WHEEL_ZOOM),
            "S", () -> Zoom.aboutCentre(model, WHEEL_ZOOM),
            "A", () -> Zoom.pan(model, -PAN_STEP),
            "D", () -> Zoom.pan(model, PAN_STEP));
    anywhere.forEach(
        (key, move) ->
            canvas.registerKeyboardAction(
                event -> move.run(),
                KeyStroke.getKeyStroke(key),
                JComponent.WHEN_IN_FOCUSED_WINDOW));
    Widgets.bind(canvas, "LEFT", () -> Zoom.pan(model, -PAN_STEP));
    Widgets.bind(canvas, "RIGHT", () -> Zoom.pan(model, PAN_STEP));
  }

  @Override
  public void mousePressed(MouseEvent event) {
    canvas.requestFocusInWindow();
    pressedX = event.getX();
    pressedTime = canvas.scale().map(scale -> scale.timeAt(pressedX)).orElse(0L);
    dragging = false;
  }

  @Override
  public void mouseDragged(MouseEvent event) {
    canvas.pointAt(event.getX());
    dragging |=
        SwingUtilities.isLeftMouseButton(event)
            && Math.abs(event.getX() - pressedX) >= SHORTEST_DRAG;
    if (dragging) {
      canvas
          .scale()
          .map(scale -> scale.timeAt(event.getX()))
          .ifPresent(
              time ->
                  model.select(
                      new TimeRange(Math.min(pressedTime, time), Math.max(pressedTime, time))));
    }
  }

  @Override
  public void mouseReleased(MouseEvent event) {
    if (!dragging && SwingUtilities.isLeftMouseButton(event)) {
      model.select(null);
    }
  }

  @Override
  public void mouseMoved(MouseEvent event) {
    canvas.pointAt(event.getX());
  }

  @Override
  public void mouseExited(MouseEvent event) {
    canvas.pointAway();
  }

  @Override
  public void mouseWheelMoved(MouseWheelEvent event) {
    double turn = event.getPreciseWheelRotation();
    if (event.isShiftDown()) {
      Zoom.pan(model, turn * PAN_STEP);
    } else {
      model
          .visibleRange()
          .ifPresent(
              range ->
                  Zoom.about(
                      model,
                      new TimeScale(range, canvas.getWidth()).timeAt(event.getX()),
                      Math.pow(WHEEL_ZOOM, turn)));
    }
  }
}
