package org.nightjar.engine.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.RecordMatcher;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.search.ChunkSearch;

/** A filter at work on one thread. The cheapest tests come first. */
final class RecordTests implements RecordMatcher {
  private final List<ChunkSearch> wanted = new ArrayList<>();
  private final List<ChunkSearch> unwanted = new ArrayList<>();
  private final List<FieldMatcher> fields = new ArrayList<>();
  private final List<Predicate<LogRecord>> tests = new ArrayList<>();

  RecordTests(LogFilter filter) {
    for (Rule.Text rule : filter.rules(Rule.Text.class)) {
      ChunkSearch search = new ChunkSearch(rule.regex());
      (rule.excludes() ? unwanted : wanted).add(search);
      tests.add(
          record -> {
            Slice written = record.written();
            return search.matches(written.start(), written.end()) != rule.excludes();
          });
    }
    Set<Level> levels = filter.levels();
    if (levels.size() < Level.values().length) {
      tests.add(record -> levels.contains(record.level()));
    }
    filter.alternatives(LogFilter::isReadFromText).forEach(this::addAnyOf);
    PatternChoice choice = filter.patterns();
    if (!choice.keepsAll()) {
      Map<Patterns, Patterns.Classifier> classifiers =
          choice.snapshots().stream().collect(Collectors.toMap(each -> each, Patterns::classifier));
      tests.add(
          record ->
              choice.keeps(
                  patterns -> requireNonNull(classifiers.get(patterns)).of(record.message())));
    }
  }

  private void addAnyOf(List<FieldRule> rules) {
    List<FieldMatcher> matchers = rules.stream().map(FieldMatcher::new).toList();
    fields.addAll(matchers);
    tests.add(
        matchers.stream()
            .<Predicate<LogRecord>>map(matcher -> matcher::keeps)
            .reduce(Predicate::or)
            .orElseThrow());
  }

  @Override
  public void prepare(byte[] bytes, int from, int end) {
    wanted.forEach(search -> search.prepare(bytes, from, end));
    unwanted.forEach(search -> search.prepare(bytes, from, end));
  }

  @Override
  public int nextCandidate(int from) {
    return wanted.isEmpty() ? from : wanted.get(0).nextCandidate(from);
  }

  @Override
  public boolean keeps(LogRecord record) {
    for (int i = 0; i < tests.size(); i++) {
      if (!tests.get(i).test(record)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    wanted.forEach(ChunkSearch::close);
    unwanted.forEach(ChunkSearch::close);
    fields.forEach(FieldMatcher::close);
  }
}
