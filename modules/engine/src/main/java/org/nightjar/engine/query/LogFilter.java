package org.nightjar.engine.query;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RecordFilter;
import org.nightjar.engine.time.TimeRange;

/**
 * Which log records to keep: those that pass every rule. Rules that no record could pass together
 * are alternatives: several values of one field, and several patterns.
 */
public record LogFilter(List<Rule> rules) {
  public static final LogFilter ALL = new LogFilter(List.of());

  public LogFilter {
    rules = List.copyOf(rules);
  }

  public static LogFilter of(Rule... rules) {
    return new LogFilter(List.of(rules));
  }

  public LogFilter where(Predicate<Rule> kept) {
    return new LogFilter(rules.stream().filter(kept).toList());
  }

  public <R extends Rule> List<R> rules(Class<R> kind) {
    return rules.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Whether a rule about a field needs more than the index and the log's name. */
  static boolean isReadFromText(FieldRule rule) {
    return !rule.field().equals("level") && !rule.field().equals("file");
  }

  /** The rules that are tested record by record: all but those of files and times. */
  RecordFilter forRecords() {
    return rules.stream().allMatch(Rule.Outside.class::isInstance)
        ? RecordFilter.ALL
        : () -> new RecordTests(this);
  }

  /** Hands over the records that pass, log by log, by reading the logs from their start. */
  public void forEach(List<LogSource> logs, TimeRange range, Consumer<LogRecord> each) {
    for (LogSource log : logs) {
      rangesOf(log, range)
          .forEach(part -> log.forEach(forRecords(), part, Cancellation.NEVER, each));
    }
  }

  /** Some rules about fields, in sets of each of which one must hold. */
  Collection<List<FieldRule>> alternatives(Predicate<FieldRule> chosen) {
    return rules(FieldRule.class).stream()
        .filter(chosen)
        .collect(
            Collectors.groupingBy(
                rule -> rule.operator() == FieldRule.Operator.IS ? rule.field() : rule,
                LinkedHashMap<Object, List<FieldRule>>::new,
                Collectors.toList()))
        .values();
  }

  private boolean passes(String field, Predicate<FieldMatcher> test) {
    Predicate<FieldRule> holds =
        rule -> {
          try (FieldMatcher matcher = new FieldMatcher(rule)) {
            return test.test(matcher);
          }
        };
    return alternatives(rule -> rule.field().equals(field)).stream()
        .allMatch(anyOf -> anyOf.stream().anyMatch(holds));
  }

  Set<Level> levels() {
    Set<Level> levels = EnumSet.allOf(Level.class);
    rules(Rule.LeastLevel.class)
        .forEach(least -> levels.removeIf(level -> level.compareTo(least.level()) < 0));
    levels.removeIf(level -> !passes("level", matcher -> matcher.keeps(level)));
    return levels;
  }

  PatternChoice patterns() {
    return new PatternChoice(rules(Rule.OfPattern.class));
  }

  /** What is left of a range of one log, earliest first. A file goes by its name or its path. */
  List<TimeRange> rangesOf(LogSource log, TimeRange range) {
    List<TimeRange> left = new ArrayList<>();
    if (!passes("file", matcher -> matcher.keepsFile(log))) {
      return left;
    }
    long from = range.start();
    for (TimeRange hidden :
        rules(Rule.Outside.class).stream()
            .map(Rule.Outside::range)
            .sorted(Comparator.comparingLong(TimeRange::start))
            .toList()) {
      left.add(new TimeRange(from, Math.min(hidden.start(), range.end())));
      from = Math.max(from, hidden.end());
    }
    left.add(new TimeRange(from, range.end()));
    left.removeIf(TimeRange::isEmpty);
    return left;
  }
}
