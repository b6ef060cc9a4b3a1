package org.nightjar.engine.numbers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.search.Regex;

/**
 * Where in a record a number is: in a field, or in the first group of an expression.
 *
 * @param name the field's, or else what people call the number
 */
public record Measure(String name, @Nullable Regex regex) {
  /** A number in a message, with the text around it, and the expression that finds its like. */
  public record Suggestion(String label, String name, String expression) {}

  private static final String NUMBER = "-?\\d+(?:\\.\\d+)?";
  private static final Pattern NUMBER_ALONE =
      Pattern.compile(
          "(?<![\\w.,/#-])(?<!\\d:)" + NUMBER + "(?=[a-zA-Zµ%]{0,3}(?![\\w/-]|[.:]\\w))");
  private static final Pattern WORDS_BEFORE =
      Pattern.compile(
          "(?<![\\p{L}\\d_.])(?:\\p{L}[\\p{L}_.]*+ )?\\p{L}[\\p{L}_.]*+[^\\p{L}\\d]{1,4}$");
  private static final Pattern WORD_AFTER = Pattern.compile("^ ?[\\p{L}%]+(?![\\p{L}\\d=_:])");
  private static final int MOST_SUGGESTIONS = 12;
  private static final int REACH = 60;

  /** From what a user typed: a field's name, or an expression with a group. */
  public static Measure parse(String typed) {
    if (typed.matches("\\.?[\\p{L}_@][\\p{L}\\d_.@ -]*")) {
      return new Measure(typed, null);
    }
    Regex regex = Regex.of(typed);
    if (regex.groups() == 0) {
      throw new UsageException(
          "'"
              + typed
              + "' is neither a field nor has it a group; put the number in parentheses, as in took=(\\d+)ms.");
    }
    return new Measure(typed, regex);
  }

  /** The numbers in a message's first line that a word introduces or follows. */
  public static List<Suggestion> suggestedBy(String message) {
    String line = message.lines().findFirst().orElse("");
    Map<String, Suggestion> found = new LinkedHashMap<>();
    Matcher number = NUMBER_ALONE.matcher(line);
    while (found.size() < MOST_SUGGESTIONS && number.find()) {
      String before =
          part(WORDS_BEFORE, line.substring(Math.max(0, number.start() - REACH), number.start()));
      String after =
          part(
              WORD_AFTER,
              line.substring(number.end(), Math.min(line.length(), number.end() + REACH)));
      boolean keyed = before.matches(".*[=:] ?\"?");
      if (keyed) {
        before = before.replaceFirst("^.*[^\\p{L}_.](?=[\\p{L}_.]+[^\\p{L}]+$)", "");
      }
      if (!before.isEmpty() || !after.isEmpty()) {
        // The unit is left out of the expression where it can be, since it may differ next time.
        String expression =
            before.isEmpty()
                ? "(" + NUMBER + ")" + Regex.quote(after)
                : (Character.isLetter(before.charAt(0)) && before.charAt(0) < 128 ? "\\b" : "")
                    + Regex.quote(before)
                    + "("
                    + NUMBER
                    + ")";
        String name =
            keyed ? before.replaceFirst("[^\\p{L}]+$", "") : (before + "…" + after).strip();
        found.putIfAbsent(
            expression, new Suggestion(before + number.group() + after, name, expression));
      }
    }
    return new ArrayList<>(found.values());
  }

  private static String part(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    return matcher.find() ? matcher.group() : "";
  }
}
