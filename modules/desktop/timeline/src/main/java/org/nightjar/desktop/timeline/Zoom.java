package org.nightjar.desktop.timeline;

import java.awt.Point;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Moves a workspace's visible range. */
final class Zoom {
  /** The workspace widens what is narrower, and would so make further zooming pan. */
  private static final long NARROWEST = 10 * Nanos.MICROSECOND;

  private Zoom() {}

  /** Multiplies the visible length. What is under the pointer, or else the middle, stays there. */
  static void aboutPointer(
      WorkspaceModel model, TimelineCanvas canvas, Optional<Point> pointer, double factor) {
    Optional<Double> share =
        canvas
            .painted()
            .map(Painted::scale)
            .flatMap(
                scale ->
                    pointer.map(point -> (double) (point.x - scale.left()) / scale.plotWidth()));
    about(model, Math.max(0, Math.min(1, share.orElse(0.5))), factor);
  }

  static void aboutCentre(WorkspaceModel model, double factor) {
    about(model, 0.5, factor);
  }

  private static void about(WorkspaceModel model, double share, double factor) {
    model
        .visibleRange()
        .ifPresent(
            range -> {
              long length = (long) (range.length() * factor);
              long start = range.start() + (long) ((range.length() - length) * share);
              if (factor > 1 || length >= NARROWEST) {
                model.zoomTo(new TimeRange(start, start + length));
              }
            });
  }

  /** Moves later by a share of the visible length. */
  static void pan(WorkspaceModel model, double share) {
    model.visibleRange().ifPresent(range -> model.zoomTo(moved(range, share)));
  }

  static TimeRange moved(TimeRange range, double share) {
    long step = (long) (range.length() * share);
    return new TimeRange(range.start() + step, range.end() + step);
  }

  /** Keeps the visible length, and goes to one end of the data. */
  static void toEnd(WorkspaceModel model, ToLongFunction<TimeRange> end) {
    model
        .data()
        .extent()
        .ifPresent(extent -> centre(model, end.applyAsLong(extent), Long.MAX_VALUE));
  }

  /** Puts a time in the middle, and zooms in if more than {@code longest} is visible. */
  static void centre(WorkspaceModel model, long time, long longest) {
    model
        .visibleRange()
        .map(range -> Math.min(range.length(), longest))
        .ifPresent(
            length -> model.zoomTo(new TimeRange(time - length / 2, time - length / 2 + length)));
  }
}
