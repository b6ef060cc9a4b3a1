package org.nightjar.engine.export;

import java.util.HexFormat;

/** Keeps text from an input from acting on the terminal or label that shows it. */
public final class PlainText {
  private PlainText() {}

  /** The text on one line, with control characters as escapes such as {@code \n}. */
  public static String escape(String text) {
    int first = 0;
    while (first < text.length() && !Character.isISOControl(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder(text.substring(0, first));
    for (int i = first; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\t' -> escaped.append("\\t");
        case '\n' -> escaped.append("\\n");
        case '\r' -> escaped.append("\\r");
        default ->
            escaped.append(
                Character.isISOControl(c) ? "\\x" + HexFormat.of().toHexDigits((byte) c) : c);
      }
    }
    return escaped.toString();
  }
}
