package org.nightjar.desktop.timeline;

import org.nightjar.charts.Timeline;
import org.nightjar.engine.time.TimeRange;

/** Converts between times and pixels, for a timeline of this width that shows this range. */
record TimeScale(TimeRange range, int width) {
  int plotWidth() {
    return Math.max(1, width - Timeline.LEFT_MARGIN - Timeline.RIGHT_MARGIN);
  }

  /** In the margins, the nearest end of the range. */
  long timeAt(int x) {
    double share = (double) (x - Timeline.LEFT_MARGIN) / plotWidth();
    return share >= 1 ? range.end() : range.start() + (long) (Math.max(0, share) * range.length());
  }

  /** For a time outside the range, the nearest edge. */
  int xOf(long time) {
    long inside = Math.max(range.start(), Math.min(time, range.end()));
    return Timeline.LEFT_MARGIN
        + (int) Math.round((double) (inside - range.start()) / range.length() * plotWidth());
  }
}
