package org.nightjar.engine.track;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * Finds the range that a source's rows cover, leaving out strays: a few rows, such as one stamped
 * 2066, that lie so far from the rest that the rest would shrink to a line on the axis.
 */
public final class Extent {
  private static final class Day {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    long rows;
  }

  private static final long SHORTEST_STRAY_GAP = 30 * Nanos.DAY;
  private static final int GAP_IN_SPANS = 20;
  private static final int ROWS_PER_STRAY = 8;

  private final NavigableMap<Long, Day> days = new TreeMap<>();
  private long dayStart = Long.MIN_VALUE;
  private Day day = new Day();

  /** Reads and closes rows whose only column is their time. */
  public static Optional<TimeRange> of(Rows times) {
    Extent extent = new Extent();
    try (times) {
      for (Page page = times.next(); page != null; page = times.next()) {
        Cells cells = page.cells().get(0);
        for (int value = 0; value < cells.endValue(page.rows() - 1); value++) {
          extent.add(cells.number(value));
        }
      }
    }
    return Optional.ofNullable(extent.range());
  }

  public void add(long time) {
    if (time < dayStart || time >= dayStart + Nanos.DAY) {
      dayStart = time - Math.floorMod(time, Nanos.DAY);
      day = days.computeIfAbsent(dayStart, start -> new Day());
    }
    day.first = Math.min(day.first, time);
    day.last = Math.max(day.last, time);
    day.rows++;
  }

  /** Null while there are no rows. */
  public @Nullable TimeRange range() {
    List<Day> sorted = new ArrayList<>(days.values());
    if (sorted.isEmpty()) {
      return null;
    }
    // Start from the days that hold the bulk of the rows, and take in what lies near enough.
    long allowed = sorted.stream().mapToLong(each -> each.rows).sum() / ROWS_PER_STRAY;
    int first = 0;
    for (long left = sorted.get(0).rows; left <= allowed; left += sorted.get(first).rows) {
      first++;
    }
    int last = sorted.size() - 1;
    for (long left = sorted.get(last).rows; left <= allowed; left += sorted.get(last).rows) {
      last--;
    }
    while (true) {
      long span = sorted.get(last).last - sorted.get(first).first;
      if (first > 0 && isNear(sorted.get(first - 1), sorted.get(first), span)) {
        first--;
      } else if (last + 1 < sorted.size() && isNear(sorted.get(last), sorted.get(last + 1), span)) {
        last++;
      } else {
        return new TimeRange(sorted.get(first).first, sorted.get(last).last + 1);
      }
    }
  }

  private static boolean isNear(Day earlier, Day later, long span) {
    long gap = later.first - earlier.last;
    return gap < SHORTEST_STRAY_GAP || gap / GAP_IN_SPANS < span;
  }
}
