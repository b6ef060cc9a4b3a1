package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.nightjar.engine.findings.stats.Climb;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;

/** How much the service was asked to do, as far as ordinary log records and packets tell. */
final class Demand {
  /** Fewer rows in a range say nothing about its load. */
  private static final int LEAST_ROWS = 20;

  /** A series of counts, and how much of it makes one row. */
  private record Measure(Series counts, double perRow) {}

  private static final double BYTES_PER_ROW = 500;

  private final List<Measure> measures = new ArrayList<>();

  Demand(List<LogActivity> logs, List<Traffic> captures) {
    for (LogActivity log : logs) {
      List<PatternTrack> troubles =
          log.tracks().stream()
              .filter(track -> LogActivity.gradeOf(track) != track.level())
              .toList();
      Grid grid = log.counts().grid();
      Buckets ordinary = log.records(level -> level.compareTo(Level.WARN) < 0).over(grid);
      Buckets troubled = new Buckets(grid);
      troubles.forEach(track -> track.counts().addTo(troubled));
      measures.add(new Measure(Series.of(grid, at -> ordinary.sum(at) - troubled.sum(at)), 1));
    }
    for (Traffic capture : captures) {
      measures.add(new Measure(capture.counts().of(capture.tracks().bytes()), BYTES_PER_ROW));
    }
    // A log that tells of a small part of all records or replies does not speak for the service.
    double replies =
        captures.stream()
            .flatMap(capture -> capture.servers().stream())
            .mapToLong(server -> server.replies().size())
            .max()
            .orElse(0);
    double most =
        measures.stream()
            .filter(each -> each.perRow == 1)
            .mapToDouble(each -> each.counts.sum())
            .max()
            .orElse(0);
    measures.removeIf(each -> each.perRow == 1 && each.counts.sum() < Math.max(most, replies) / 10);
  }

  boolean isKnownIn(TimeRange range) {
    return measures.stream()
        .anyMatch(each -> each.counts.within(range).sum() >= 5 * LEAST_ROWS * each.perRow);
  }

  /** Whether load rose enough to account for something that grew by this ratio. */
  private boolean explains(TimeRange range, TimeRange reference, double ratio) {
    double needed = Math.max(1.2, Math.sqrt(Math.min(ratio, 9)));
    return ratios(range, reference).anyMatch(rose -> rose >= needed);
  }

  boolean explains(Shift rise) {
    return explains(rise.range(), rise.reference(), rise.level() / rise.usual());
  }

  /** Whether the load rose just when the rise began, and not merely by the tide of the day. */
  boolean explainsOnset(Shift rise) {
    long onset = rise.range().start();
    long length = rise.range().length();
    long near = Math.min(length, Math.max(Nanos.MINUTE / 2, length / 3));
    return explains(
        new TimeRange(onset, onset + near),
        new TimeRange(onset - near, onset),
        rise.level() / rise.usual());
  }

  /** A climb needs a load that rose all along, not one that chanced to differ at its ends. */
  boolean explains(Climb climb) {
    TimeRange range = climb.range();
    long middle = range.start() + range.length() / 2;
    double ratio = climb.to() / climb.from();
    return explains(climb.late(), climb.early(), ratio)
        && ratios(new TimeRange(middle, range.end()), new TimeRange(range.start(), middle))
            .anyMatch(rose -> rose >= Math.pow(Math.min(ratio, 9), 0.2));
  }

  boolean fell(TimeRange range, TimeRange reference) {
    return ratios(reference, range).anyMatch(fell -> fell >= 1.5);
  }

  /** Whether a burst of events is hardly a larger share of the load than in the rest of the run. */
  boolean accountsFor(Shift burst, Series events) {
    double others = events.sum() - events.within(burst.range()).sum();
    return ratios(burst.range(), burst.reference()).anyMatch(rose -> rose >= 1.5)
        && measures.stream()
            .anyMatch(
                measure -> {
                  double inside = measure.counts.within(burst.range()).sum();
                  double outside = measure.counts.sum() - inside + LEAST_ROWS * measure.perRow;
                  return burst.sum() <= 2.5 * others * inside / outside;
                });
  }

  /** Each measure's rate in one range over its rate in another, less what chance could give. */
  private DoubleStream ratios(TimeRange high, TimeRange low) {
    DoubleStream.Builder ratios = DoubleStream.builder();
    for (Measure measure : measures) {
      Series more = measure.counts.within(high);
      Series less = measure.counts.within(low);
      double rows = more.sum() / measure.perRow;
      if (rows >= LEAST_ROWS && less.size() > 0) {
        double fewer = less.sum() / measure.perRow + 1;
        ratios.add((rows - Math.sqrt(rows)) / more.size() / (fewer / less.size()));
      }
    }
    return ratios.build();
  }
}
