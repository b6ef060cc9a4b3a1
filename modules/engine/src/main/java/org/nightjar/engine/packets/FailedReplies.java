package org.nightjar.engine.packets;

import java.util.List;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** What one port's failed replies said, and exactly when. One thread adds; any may read. */
public final class FailedReplies {
  /**
   * The failed replies of one second.
   *
   * @param asked when the earliest of their requests was sent
   * @param words what the first of them said
   */
  public record Second(long asked, TimeRange answered, String words) {}

  private final ConcurrentNavigableMap<Long, Second> seconds = new ConcurrentSkipListMap<>();

  /** Returns whether it is the first in its second. */
  boolean add(long time, long wait, Supplier<String> words) {
    long second = Math.floorDiv(time, Nanos.SECOND);
    TimeRange now = new TimeRange(time, time + 1);
    Second known = seconds.get(second);
    seconds.put(
        second,
        known == null
            ? new Second(time - wait, now, words.get())
            : new Second(
                Math.min(known.asked, time - wait), known.answered.span(now), known.words));

    return known == null;
  }

  /** In order of time. Those of packets that were given up, or beyond a limit, are not known. */
  public List<Second> in(TimeRange range) {
    return range.isEmpty()
        ? List.of()
        : List.copyOf(
            seconds
                .subMap(
                    Math.floorDiv(range.start(), Nanos.SECOND),
                    Math.floorDiv(range.end() - 1, Nanos.SECOND) + 1)
                .values());
  }
}
