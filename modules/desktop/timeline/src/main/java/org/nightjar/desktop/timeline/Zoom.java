package org.nightjar.desktop.timeline;

import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.time.TimeRange;

/** Moves a workspace's visible range. */
final class Zoom {
  private Zoom() {}

  /** Multiplies the visible length, and keeps {@code fixed} where it is on the screen. */
  static void about(WorkspaceModel model, long fixed, double factor) {
    model
        .visibleRange()
        .ifPresent(
            range ->
                model.zoomTo(
                    new TimeRange(
                        fixed - (long) ((fixed - range.start()) * factor),
                        fixed + (long) ((range.end() - fixed) * factor))));
  }

  static void aboutCentre(WorkspaceModel model, double factor) {
    model
        .visibleRange()
        .ifPresent(range -> about(model, range.start() + range.length() / 2, factor));
  }

  /** Moves later by a share of the visible length. */
  static void pan(WorkspaceModel model, double share) {
    model
        .visibleRange()
        .ifPresent(
            range -> {
              long step = (long) (range.length() * share);
              model.zoomTo(new TimeRange(range.start() + step, range.end() + step));
            });
  }
}
