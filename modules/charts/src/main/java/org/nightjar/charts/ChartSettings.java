package org.nightjar.charts;

import java.time.ZoneId;
import org.nightjar.engine.time.TimeRange;

/**
 * What a timeline shows, and how.
 *
 * @param window the length of the rolling average of CPU
 */
public record ChartSettings(TimeRange range, ZoneId zone, long window, Theme theme) {}
