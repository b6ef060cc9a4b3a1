package org.nightjar.engine.search;

import java.util.List;
import org.nightjar.engine.table.Mark;
import org.nightjar.proto.core.Expression;
import org.nightjar.proto.core.ExpressionFacts;

/**
 * A regular expression that RE2 accepts. Safe across threads, each of which opens a matcher. A
 * match lies within one line, unless the expression speaks of line ends or of a text's ends.
 */
public final class Regex {
  final Expression expression;
  private final ExpressionFacts facts;

  /**
   * Checks what a user typed.
   *
   * @param literal whether it is plain text, in which no character is special
   * @throws org.nightjar.engine.UsageException that names what is wrong with it
   */
  public Regex(String text, boolean literal, boolean ignoreCase) {
    expression =
        Expression.newBuilder().setText(text).setLiteral(literal).setIgnoreCase(ignoreCase).build();
    try (RegexMatcher matcher = new RegexMatcher(expression)) {
      facts = matcher.facts();
    }
  }

  public static Regex of(String expression) {
    return new Regex(expression, /* literal= */ false, /* ignoreCase= */ false);
  }

  /** An expression that matches just this text. */
  public static String quote(String text) {
    return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
  }

  public String text() {
    return expression.getText();
  }

  public boolean isLiteral() {
    return expression.getLiteral();
  }

  public boolean ignoresCase() {
    return expression.getIgnoreCase();
  }

  public int groups() {
    return facts.getGroups();
  }

  /** Whether a match may cross lines, so that each record must be searched alone. */
  public boolean spansLines() {
    return facts.getSpansLines();
  }

  /** Whether every match holds one of a few pieces of text, which are quick to find. */
  boolean hasNeedles() {
    return facts.getHasNeedles();
  }

  public RegexMatcher matcher() {
    return new RegexMatcher(expression);
  }

  /** Where it matches in each of some texts. */
  public List<List<Mark>> marks(List<String> texts) {
    try (RegexMatcher matcher = matcher()) {
      return matcher.marks(texts);
    }
  }
}
