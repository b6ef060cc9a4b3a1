package org.nightjar.engine.patterns;

import java.util.List;
import java.util.function.Consumer;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RecordFilter;
import org.nightjar.engine.time.TimeRange;

/** How many of some records each pattern has, and when. */
public final class PatternCounts {
  final Patterns patterns;
  final List<Tally.Entry> entries;

  /** The share of the records that have been read. */
  final double progress;

  PatternCounts(Patterns patterns, Tally tally, double progress) {
    this.patterns = patterns;
    this.entries = tally.entries(patterns);
    this.progress = progress;
  }

  /** Learns and counts in one pass. */
  public static PatternCounts ofAll(List<LogSource> logs) {
    PatternLearner learner = new PatternLearner();
    Tally tally = new Tally();
    for (LogSource log : logs) {
      int number = logs.indexOf(log);
      log.forEach(
          RecordFilter.ALL,
          TimeRange.ALL,
          Cancellation.NEVER,
          record -> tally.add(learner.add(record, number), record, record.level()));
    }
    return new PatternCounts(learner.patterns(), tally, 1);
  }

  /** Counts the records that {@code pass} hands over, by patterns that are known already. */
  public static PatternCounts of(Patterns patterns, Consumer<Consumer<LogRecord>> pass) {
    Patterns.Classifier classifier = patterns.classifier();
    Tally tally = new Tally();
    pass.accept(
        record ->
            tally.add(
                classifier.shapeOf(
                    record.message().bytes(), record.message().start(), record.message().end()),
                record,
                record.level()));
    return new PatternCounts(patterns, tally, 1);
  }
}
