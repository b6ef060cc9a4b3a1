package org.nightjar.charts;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.query.Matches;
import org.nightjar.engine.time.TimeRange;

/**
 * What a timeline shows, and how.
 *
 * @param window the length of the rolling average of CPU
 * @param numbers from the logs, each of which gets a panel
 * @param matches of a search, drawn over the log rate
 */
public record ChartSettings(
    TimeRange range,
    ZoneId zone,
    long window,
    Theme theme,
    List<NumberTrack> numbers,
    @Nullable Matches matches) {
  public ChartSettings(TimeRange range, ZoneId zone, long window, Theme theme) {
    this(range, zone, window, theme, List.of(), null);
  }
}
