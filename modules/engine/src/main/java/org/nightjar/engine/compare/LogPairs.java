package org.nightjar.engine.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.logs.GivenUpPattern;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.Pattern;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;

/** How often each log pattern comes on both sides; its warnings and its errors count apart. */
final class LogPairs {
  private static final List<Metric> METRICS =
      List.of(Metric.RECORDS, Metric.WARNINGS, Metric.ERRORS);
  private static final Subject LOGS = new Subject(Subject.Kind.LOG, "all logs");
  private static final int ROWS_PER_CHECK = 1 << 16;

  private final PatternIndex index;
  private final Patterns patterns;
  private final Cancellation cancellation;

  /** It learns from the logs of both sides at once, so that a message has one template in both. */
  LogPairs(PatternIndex index, List<LogSource> logs, Cancellation cancellation) {
    logs.forEach(log -> log.givenUpPatterns().forEach(gone -> index.shapeOf(log, gone)));
    this.index = index;
    this.patterns = index.learnAll(logs, cancellation);
    this.cancellation = cancellation;
  }

  List<Pair> of(List<LogSource> earlierLogs, Span earlier, List<LogSource> laterLogs, Span later) {
    Counts before = new Counts(earlier);
    Counts after = new Counts(later);
    earlierLogs.forEach(before::add);
    laterLogs.forEach(after::add);
    List<Pair> pairs = new ArrayList<>();
    for (int key = 0; key < before.byKey.length; key++) {
      if (before.byKey[key] != null || after.byKey[key] != null) {
        int pattern = key / METRICS.size();
        Subject subject =
            pattern == patterns.all().size()
                ? LOGS
                : new Subject(Subject.Kind.PATTERN, patterns.all().get(pattern).template());
        Metric metric = METRICS.get(key % METRICS.size());
        pairs.add(new Pair(subject, metric, before.estimate(key), after.estimate(key)));
      }
    }
    return pairs;
  }

  private final class Counts {
    private final Span span;
    private final List<TimeRange> pieces = new ArrayList<>();
    private final long[] pieceStarts;
    private final int[] sliceOfPiece;
    private final int whole;

    /** By pattern and metric, then all patterns: the records of each slice, then of the span. */
    private final double[] @Nullable [] byKey;

    Counts(Span span) {
      this.span = span;
      this.whole = span.slices().size();
      span.slices().forEach(pieces::addAll);
      this.pieceStarts = pieces.stream().mapToLong(TimeRange::start).toArray();
      this.sliceOfPiece =
          IntStream.range(0, whole)
              .flatMap(slice -> span.slices().get(slice).stream().mapToInt(piece -> slice))
              .toArray();
      this.byKey = new double[(patterns.all().size() + 1) * METRICS.size()][];
    }

    void add(LogSource log) {
      LogIndex rows = log.index();
      Longs shapes = index.shapes(log, rows);
      for (TimeRange part : span.parts()) {
        rows.times()
            .indexesBetween(part.start(), part.end())
            .selectRange(0, shapes.size())
            .forEach((int row) -> add(rows, row, (int) shapes.get(row)));
      }
      log.givenUpPatterns().forEach(gone -> add(gone, index.shapeOf(log, gone)));
    }

    private void add(LogIndex rows, int row, int shape) {
      if (row % ROWS_PER_CHECK == 0) {
        cancellation.check();
      }
      count(shape, rows.level(row), whole, 1);
      long time = rows.times().get(row);
      int found = Arrays.binarySearch(pieceStarts, time);
      int piece = found >= 0 ? found : -found - 2;
      if (piece >= 0 && pieces.get(piece).contains(time)) {
        count(shape, rows.level(row), sliceOfPiece[piece], 1);
      }
    }

    private void add(GivenUpPattern gone, int shape) {
      cancellation.check();
      for (int slot = 0; slot <= whole; slot++) {
        for (TimeRange range : rangesOf(slot)) {
          Grid one = new Grid(range.start(), range.length(), 1);
          count(shape, gone.level(), slot, gone.counts().over(one).sum(0));
        }
      }
    }

    private List<TimeRange> rangesOf(int slot) {
      return slot == whole ? span.parts() : span.slices().get(slot);
    }

    private void count(int shape, Level level, int slot, double records) {
      Pattern pattern = patterns.ofShapeIfKnown(shape);
      if (pattern != null) {
        int metric = Math.max(0, Math.min(level.compareTo(Level.INFO), METRICS.size() - 1));
        countsOf(pattern.number() * METRICS.size() + metric)[slot] += records;
        countsOf(patterns.all().size() * METRICS.size() + metric)[slot] += records;
      }
    }

    private double[] countsOf(int key) {
      double[] counts = byKey[key];
      if (counts == null) {
        counts = new double[whole + 1];
        byKey[key] = counts;
      }
      return counts;
    }

    Estimate estimate(int key) {
      double[] counts = countsOf(key);
      IntFunction<Measurement> rate =
          slot -> Measurement.perMinute(counts[slot], Span.lengthOf(rangesOf(slot)));
      return new Estimate(
          rate.apply(whole), () -> IntStream.range(0, whole).mapToObj(rate).toList());
    }
  }
}
