package org.nightjar.charts;

/**
 * Numbers that a panel shows, for the crosshair and for export.
 *
 * @param statistic what they are of their series, such as "median"
 */
record SeriesStatistic(Series series, String statistic, Values values, Unit unit) {}
