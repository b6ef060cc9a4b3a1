package org.nightjar.engine.kaitai;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nightjar.engine.kaitai.Syntax.Form;
import org.nightjar.engine.schema.SchemaException;

/** An expression's characters, taken a word, sign or literal at a time. */
final class ExpressionText {
  private static final Pattern REAL =
      Pattern.compile(
          "(\\d[\\d_]*\\.\\d[\\d_]*|\\.\\d[\\d_]*)([eE][-+]?\\d+)?|\\d[\\d_]*[eE][-+]?\\d+|\\d[\\d_]*\\.(?!\\s*[a-z_])");
  private static final String ESCAPES = "abtnvfre\"'\\";
  private static final String ESCAPED = "\007\b\t\n\013\f\r\033\"'\\";

  private final Yaml source;
  private final String text;
  private int at;

  ExpressionText(Yaml source) {
    this.source = source;
    this.text = source.expression();
  }

  /** The next character that is no space, or 0 at the end. */
  char peek() {
    while (at < text.length() && (Character.isWhitespace(raw()) || text.startsWith("\\\n", at))) {
      at++;
    }
    return raw();
  }

  private char raw() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  boolean sees(String sign) {
    peek();
    int end = at + sign.length();
    return text.startsWith(sign, at)
        && !(isInWord(text.charAt(end - 1)) && end < text.length() && isInWord(text.charAt(end)));
  }

  boolean takes(String sign) {
    boolean seen = sees(sign);
    at += seen ? sign.length() : 0;
    return seen;
  }

  void expect(String sign) {
    if (!takes(sign)) {
      throw expected("'" + sign + "'");
    }
  }

  void expectEnd() {
    peek();
    if (at < text.length()) {
      throw expected("an operator or the end");
    }
  }

  String word() {
    peek();
    int start = at;
    while (isInWord(raw())) {
      at++;
    }
    if (at == start) {
      throw expected("a name or a value");
    }
    return text.substring(start, at);
  }

  /** Words with :: between them. */
  String path() {
    StringBuilder path = new StringBuilder(word());
    while (takes("::")) {
      path.append("::").append(word());
    }
    return path.toString();
  }

  Syntax number() {
    Matcher real = REAL.matcher(text).region(at, text.length());
    if (real.lookingAt()) {
      at = real.end();
      return Syntax.of(Form.REAL, real.group().replace("_", ""));
    }
    String word = word();
    return Literals.integer(word)
        .map(number -> Syntax.of(Form.INTEGER, number.toString()))
        .orElseThrow(() -> mistake(Phrases.quoted(word) + " is no number"));
  }

  /** Up to a closing quote or any other of {@code ends}, which is left to be taken. */
  String characters(String ends, boolean escapes) {
    StringBuilder out = new StringBuilder();
    while (at < text.length() && ends.indexOf(raw()) < 0) {
      char c = text.charAt(at++);
      out.append(c == '\\' && escapes ? escaped() : c);
    }
    if (at == text.length()) {
      throw mistake("a string has no closing quote");
    }
    return out.toString();
  }

  private char escaped() {
    int start = at;
    while (at < start + 3 && raw() >= '0' && raw() <= '7') {
      at++;
    }
    if (at > start) {
      return (char) Integer.parseInt(text, start, at, 8);
    }
    if (ESCAPES.indexOf(raw()) >= 0) {
      return ESCAPED.charAt(ESCAPES.indexOf(text.charAt(at++)));
    }
    if (raw() == 'u'
        && at + 5 <= text.length()
        && text.substring(at + 1, at + 5).chars().allMatch(HexFormat::isHexDigit)) {
      at += 5;
      return (char) HexFormat.fromHexDigits(text, at - 4, at);
    }
    throw mistake("a backslash starts no known escape");
  }

  private static boolean isInWord(char c) {
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }

  private SchemaException expected(String what) {
    String rest = text.substring(at);
    String advice = "";
    for (String[] habit : new String[][] {{"&", "and"}, {"|", "or"}, {"!", "not"}, {"=", "=="}}) {
      if (rest.startsWith(habit[0])) {
        advice = "; the operator is written '" + habit[1] + "'";
      }
    }
    return mistake(
        "expected "
            + what
            + (rest.isEmpty() ? " at the end" : " before " + Phrases.quoted(rest))
            + advice);
  }

  SchemaException mistake(String reason) {
    return source.mistake(
        text.isBlank()
            ? "A value is missing here."
            : "In " + Phrases.quoted(text) + ", " + reason + ".");
  }
}
