package org.nightjar.engine.query;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.nightjar.engine.patterns.Pattern;
import org.nightjar.engine.patterns.Patterns;

/**
 * The rules about patterns, taken together. Each goes by the patterns as they were known when it
 * was made, so that what it hides stays hidden while a log grows.
 */
final class PatternChoice {
  private final Map<Patterns, List<Rule.OfPattern>> rules;
  private final boolean onlySome;

  PatternChoice(List<Rule.OfPattern> rules) {
    this.rules = rules.stream().collect(Collectors.groupingBy(Rule.OfPattern::patterns));
    this.onlySome = rules.stream().anyMatch(rule -> !rule.excludes());
  }

  boolean keepsAll() {
    return rules.isEmpty();
  }

  List<Patterns> snapshots() {
    return List.copyOf(rules.keySet());
  }

  /** {@code patternIn} gives a message's pattern among some. */
  boolean keeps(Function<Patterns, Pattern> patternIn) {
    boolean wanted = !onlySome;
    for (Map.Entry<Patterns, List<Rule.OfPattern>> snapshot : rules.entrySet()) {
      int number = patternIn.apply(snapshot.getKey()).number();
      for (Rule.OfPattern rule : snapshot.getValue()) {
        if (rule.pattern().number() == number) {
          if (rule.excludes()) {
            return false;
          }
          wanted = true;
        }
      }
    }
    return wanted;
  }
}
