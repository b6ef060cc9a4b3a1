package org.nightjar.engine.findings.detect;

import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Track;

/**
 * The time in which a log or capture was watched, for counting its rows in.
 *
 * @param gaps in which nothing was recorded
 */
record Counts(TimeRange watched, List<TimeRange> gaps) {
  private static final int MOST_ALIKE = 40;
  private static final double LEAST_RATIO = 4;

  /** Fewer events than this have no usual rate. */
  private static final int LEAST_FOR_RATE = 10;

  Grid grid() {
    return Grid.withWidth(watched, Series.widthFor(watched, Nanos.SECOND));
  }

  Series of(Track track) {
    return Series.of(grid(), track.over(grid())::sum).without(gaps);
  }

  static TimeRange wholeSeconds(TimeRange range) {
    return Grid.withWidth(range, Nanos.SECOND).range();
  }

  /** Without its first and last second. */
  static TimeRange inner(TimeRange range) {
    return new TimeRange(range.start() + Nanos.SECOND, range.end() - Nanos.SECOND);
  }

  /** From the first to the last second with events, in a range of buckets that may be wider. */
  TimeRange trimmed(Track track, TimeRange range) {
    long width = grid().width();
    if (width == Nanos.SECOND) {
      return range;
    }
    Series head = secondsWithEvents(track, new TimeRange(range.start(), range.start() + width));
    Series tail = secondsWithEvents(track, new TimeRange(range.end() - width, range.end()));
    return new TimeRange(
        head.size() == 0 ? range.start() : head.range(0, 1).start(),
        tail.size() == 0 ? range.end() : tail.range(0, tail.size()).end());
  }

  private static Series secondsWithEvents(Track track, TimeRange range) {
    Grid seconds = Grid.withWidth(range, Nanos.SECOND);
    return Series.of(seconds, track.over(seconds)::sum)
        .map(count -> count > 0 ? count : Double.NaN);
  }

  /** Those of a track and its series, dated to the second. */
  List<Shift> bursts(Track track, Series counts, double least, Settling settling, Demand load) {
    return bursts(counts, least, settling, load).stream()
        .map(
            burst -> {
              TimeRange edges = trimmed(track, burst.range());
              return burst.over(
                  burst.is(Shift.Trait.TO_END)
                      ? new TimeRange(edges.start(), burst.range().end())
                      : edges,
                  counts);
            })
        .toList();
  }

  /** The times in which events came far more often than usual, and than traffic accounts for. */
  static List<Shift> bursts(Series counts, double least, Settling settling, Demand load) {
    List<Shift> bursts =
        new Rises(
                Math.max(0.005, least / counts.size()),
                least * 0.8,
                MOST_ALIKE,
                Rises.Nature.EVENTS,
                burst ->
                    burst.sum() >= least - 0.5
                        && burst.level() >= LEAST_RATIO * burst.usual()
                        && burst.isBeyondChance(Math.min(burst.otherLevel(), burst.usual()))
                        && !load.accountsFor(burst, counts))
            .in(counts, settling);
    // Each was judged with other high stretches taken out, which makes mere noise look low.
    Series rest = counts.without(bursts.stream().map(Shift::range).toList());
    Series settled = rest.without(settling.warmUps());
    double background = settled.size() == 0 ? rest.mean() : settled.mean();
    return bursts.stream()
        .filter(
            burst ->
                burst.level() >= LEAST_RATIO * 0.8 * background && burst.isBeyondChance(background))
        .map(burst -> burst.over(withFringes(burst.range(), rest, background), counts))
        .toList();
  }

  /** A burst begins and ends within a bucket, which then holds too little of it to stand out. */
  private static TimeRange withFringes(TimeRange burst, Series rest, double background) {
    return Stream.of(
            new TimeRange(burst.start() - rest.width(), burst.start()),
            new TimeRange(burst.end(), burst.end() + rest.width()))
        .filter(fringe -> rest.within(fringe).sum() > LEAST_RATIO * background)
        .reduce(burst, TimeRange::span);
  }

  /** How a burst compares with the rest of the run, to follow its count. */
  static String against(Shift burst, Series counts) {
    double others = counts.sum() - counts.within(burst.range()).sum();
    if (others < 0.5) {
      return ", and at no other time";
    }
    if (!burst.is(Shift.Trait.FROM_START)
        && counts.within(new TimeRange(Long.MIN_VALUE, burst.range().start())).sum() == 0) {
      return ", and never before";
    }
    double usual =
        counts.within(burst.reference()).without(List.of(burst.range())).mean()
            * Nanos.SECOND
            / (double) counts.width();
    return usual * 60 >= 1 && others >= LEAST_FOR_RATE
        ? ", against a usual " + Wording.rate(usual)
        : ", against " + Wording.number(others) + " in the rest of the run";
  }
}
