package org.nightjar.engine.query;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.numbers.Quantity;
import org.nightjar.engine.search.Regex;

/** A demand on one field, such as {@code status>=500}. A missing field is taken for empty. */
public record FieldRule(String field, Operator operator, String value) implements Rule {
  /** How a field is held against the value. */
  public enum Operator {
    IS("=", "is"),
    IS_NOT("!=", "is not"),
    MATCHES("~", "matches"),
    MATCHES_NOT("!~", "does not match"),
    BELOW("<", "is below"),
    AT_MOST("<=", "is at most"),
    ABOVE(">", "is above"),
    AT_LEAST(">=", "is at least");

    final String symbol;
    private final String words;

    Operator(String symbol, String words) {
      this.symbol = symbol;
      this.words = words;
    }

    boolean takesRegex() {
      return this == MATCHES || this == MATCHES_NOT;
    }

    boolean orders() {
      return compareTo(BELOW) >= 0;
    }

    /** Given how the field compares with the value; 0 for a match. */
    boolean accepts(int comparison) {
      return switch (this) {
        case IS, MATCHES -> comparison == 0;
        case IS_NOT, MATCHES_NOT -> comparison != 0;
        case BELOW -> comparison < 0;
        case AT_MOST -> comparison <= 0;
        case ABOVE -> comparison > 0;
        case AT_LEAST -> comparison >= 0;
      };
    }

    @Override
    public String toString() {
      return words;
    }
  }

  // In "name=<none>" the bracket belongs to the value.
  private static final Pattern TYPED =
      Pattern.compile("([^=!~<>]+)(=~|=>|=<(?!.*>)|==?|!=|!~|~|<=?|>=?)(.*)", Pattern.DOTALL);

  /** Checks the value, and throws a {@link UsageException} if it cannot be used so. */
  public FieldRule {
    if (LogFields.NOT_COMPARABLE.contains(field)) {
      throw new UsageException(
          "Records are not chosen by comparing '"
              + field
              + "'; choose a range of time or a pattern instead.");
    }
    if (operator.takesRegex()) {
      Regex.of(value);
    } else if (field.equals("level") && !value.isEmpty()) {
      value = Level.parse(value).name();
    } else if (operator.orders() && !new Quantity().read(value)) {
      throw new UsageException(
          "'" + value + "' is not a number; write it like 500, 0.25, 1.5s or 10MB.");
    }
  }

  /** From a field, an operator's symbol and a value, which may be in quotes. */
  public static FieldRule parse(String typed) {
    Matcher parts = TYPED.matcher(typed.strip());
    if (!parts.matches()) {
      throw new UsageException(
          "'"
              + typed
              + "' is not a condition; write a field, one of = != ~ !~ < <= > >=, and a value, such as 'status>=500'.");
    }
    String symbol =
        switch (parts.group(2)) {
          case "==" -> "=";
          case "=~" -> "~";
          case "=>" -> ">=";
          case "=<" -> "<=";
          default -> parts.group(2);
        };
    return new FieldRule(
        parts.group(1).strip(),
        Arrays.stream(Operator.values())
            .filter(each -> each.symbol.equals(symbol))
            .findAny()
            .orElseThrow(),
        parts.group(3).strip().replaceFirst("(?s)^([\"'])(.*)\\1$", "$2"));
  }

  @Override
  public boolean excludes() {
    return operator == Operator.IS_NOT || operator == Operator.MATCHES_NOT;
  }

  @Override
  public String toString() {
    return field + " " + operator + " " + (value.isEmpty() ? "empty" : value);
  }
}
