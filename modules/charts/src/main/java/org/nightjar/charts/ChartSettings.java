package org.nightjar.charts;

import java.time.ZoneId;
import java.util.List;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.time.TimeRange;

/**
 * What a timeline shows, and how.
 *
 * @param window the length of the rolling average of CPU
 * @param numbers from the logs, each of which gets a panel
 */
public record ChartSettings(
    TimeRange range, ZoneId zone, long window, Theme theme, List<NumberTrack> numbers) {
  public ChartSettings(TimeRange range, ZoneId zone, long window, Theme theme) {
    this(range, zone, window, theme, List.of());
  }
}
