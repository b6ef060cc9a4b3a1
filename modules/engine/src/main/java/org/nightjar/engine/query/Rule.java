package org.nightjar.engine.query;

import org.nightjar.engine.logs.Level;
import org.nightjar.engine.patterns.Pattern;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.time.TimeRange;

/** One demand on log records. A {@link LogFilter} combines them. */
public sealed interface Rule
    permits Rule.LeastLevel, Rule.Text, Rule.OfPattern, Rule.Outside, FieldRule {
  /** Whether it names records to leave out, as opposed to records to look for. */
  boolean excludes();

  /** That level or worse. */
  record LeastLevel(Level level) implements Rule {
    @Override
    public boolean excludes() {
      return false;
    }
  }

  /** A match anywhere in the record's text. */
  record Text(Regex regex, boolean excludes) implements Rule {}

  /** A message of one of some {@code patterns}. */
  record OfPattern(Patterns patterns, Pattern pattern, boolean excludes) implements Rule {}

  /** Any time but that of a range. */
  record Outside(TimeRange range) implements Rule {
    @Override
    public boolean excludes() {
      return true;
    }
  }
}
