package org.nightjar.engine.export;

import java.util.HexFormat;

/** Keeps text from an input from acting on the terminal or label that shows it. */
public final class PlainText {
  private PlainText() {}

  /** The text on one line, with control characters as escapes such as {@code \n}. */
  public static String escape(String text) {
    int first = 0;
    while (first < text.length() && !isControl(text.charAt(first))) {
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
        default -> escaped.append(isControl(c) ? inHex(c) : c);
      }
    }
    return escaped.toString();
  }

  /** At most so many characters and an ellipsis. One beyond 16 bits is never cut in half. */
  public static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
  }

  private static String inHex(char c) {
    return c <= 0xff
        ? "\\x" + HexFormat.of().toHexDigits((byte) c)
        : "\\u" + HexFormat.of().toHexDigits(c);
  }

  /** Bidirectional embeddings, overrides and isolates count, since they reorder what follows. */
  static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x202a && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** Whether a byte of UTF-8 may start a control character from U+007F on. */
  static boolean mayStartHighControl(byte b) {
    return b == 0x7f || b == (byte) 0xc2 || b == (byte) 0xe2;
  }
}
