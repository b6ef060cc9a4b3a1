package org.nightjar.engine.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * The time that one side of a comparison covers.
 *
 * @param slices in order of time and apart, each in pieces if gaps cut it; how much they differ is
 *     the side's noise
 */
record Span(List<TimeRange> parts, List<List<TimeRange>> slices) {
  /** Few and long, so that one slice says little about the next. */
  private static final int SLICES_OF_RUN = 20;

  private static final int SLICES_OF_REST = 60;
  private static final long SHORTEST_SLICE = 2 * Nanos.SECOND;

  static Span of(TimeRange run) {
    int count = (int) Math.min(SLICES_OF_RUN, run.length() / SHORTEST_SLICE);
    return new Span(List.of(run), spread(run, count, run.length() / Math.max(1, count)));
  }

  /** What a run has beside a range, in slices as long as the range where it has room for them. */
  static Span around(TimeRange range, TimeRange run) {
    List<TimeRange> parts =
        Stream.of(new TimeRange(run.start(), range.start()), new TimeRange(range.end(), run.end()))
            .filter(part -> !part.isEmpty())
            .toList();
    long length = lengthOf(parts);
    long width = Math.max(Nanos.SECOND, Math.min(range.length(), length / SLICES_OF_RUN));
    long pitch = Math.max(width, length / SLICES_OF_REST);
    return new Span(
        parts,
        parts.stream()
            .flatMap(part -> spread(part, (int) (part.length() / pitch), width).stream())
            .toList());
  }

  private static List<List<TimeRange>> spread(TimeRange range, int count, long width) {
    List<List<TimeRange>> slices = new ArrayList<>();
    for (int slice = 0; slice < count; slice++) {
      long start = range.start() + range.length() / count * slice;
      slices.add(List.of(new TimeRange(start, start + width)));
    }
    return slices;
  }

  Span without(List<TimeRange> gaps) {
    List<TimeRange> ordered =
        gaps.stream()
            .filter(gap -> !gap.isEmpty())
            .sorted(Comparator.comparingLong(TimeRange::start))
            .toList();
    return new Span(
        cut(parts, ordered),
        slices.stream().map(slice -> cut(slice, ordered)).filter(left -> !left.isEmpty()).toList());
  }

  private static List<TimeRange> cut(List<TimeRange> ranges, List<TimeRange> orderedGaps) {
    List<TimeRange> pieces = new ArrayList<>();
    for (TimeRange range : ranges) {
      long start = range.start();
      for (TimeRange gap : orderedGaps) {
        pieces.add(new TimeRange(start, Math.min(gap.start(), range.end())));
        start = Math.max(start, gap.end());
      }
      pieces.add(new TimeRange(start, range.end()));
    }
    pieces.removeIf(TimeRange::isEmpty);
    return pieces;
  }

  long length() {
    return lengthOf(parts);
  }

  static long lengthOf(List<TimeRange> ranges) {
    return ranges.stream().mapToLong(TimeRange::length).sum();
  }

  /** The slices are measured only if the noise is asked for. */
  Estimate estimate(Function<List<TimeRange>, Measurement> measure) {
    return new Estimate(measure.apply(parts), () -> slices.stream().map(measure).toList());
  }

  /** For what is a mean, so that the parts can be measured one by one. */
  Estimate mean(Function<TimeRange, Measurement> measure) {
    return estimate(ranges -> Measurement.mean(ranges.stream().map(measure).toList()));
  }
}
