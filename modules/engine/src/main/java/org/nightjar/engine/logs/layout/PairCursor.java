package org.nightjar.engine.logs.layout;

import org.nightjar.engine.time.Ascii;

/** The {@code key=value} pairs of a logfmt line, or those scattered through a message. */
final class PairCursor extends FieldCursor {
  private final boolean inProse;

  /** Once a single quote was found unclosed, so are all after it. */
  private boolean singleQuotesClose;

  /** In prose, punctuation ends a value too. */
  PairCursor(boolean inProse) {
    this.inProse = inProse;
  }

  private static boolean inKey(byte c) {
    return Ascii.isLetter(c) || Ascii.isDigit(c) || c == '_' || c == '.' || c == '-' || c == '@';
  }

  @Override
  boolean claims(byte[] text, int start, int lineEnd) {
    int end = start;
    while (end < lineEnd && inKey(text[end])) {
      end++;
    }
    return end > start && Ascii.at(text, end, lineEnd) == '=';
  }

  @Override
  void reset(byte[] text, int from, int end) {
    super.reset(text, from, end);
    singleQuotesClose = true;
  }

  @Override
  public boolean next() {
    while (at < limit) {
      int from = at;
      int equals = Bytes.find((byte) '=', bytes, from, limit);
      int keyStart = equals;
      while (keyStart > from && inKey(bytes[keyStart - 1])) {
        keyStart--;
      }
      at = Math.min(equals + 1, limit);
      if (equals < limit && keyStart < equals && !Ascii.isDigit(bytes[keyStart])) {
        key.set(bytes, keyStart, equals);
        readValue();
        return true;
      }
    }
    return false;
  }

  private void readValue() {
    if (Ascii.at(bytes, at, limit) == '"') {
      readQuoted();
      return;
    }
    quoted = false;
    if (Ascii.at(bytes, at, limit) == '\'' && readSingleQuoted()) {
      return;
    }
    valueStart = at;
    while (at < limit && !Ascii.isBlank(bytes[at]) && !(inProse && isPunctuation())) {
      at++;
    }
    valueEnd = inProse && endsSentence() ? at - 1 : at;
  }

  /** A quote with a letter or digit after it is an apostrophe. */
  private boolean readSingleQuoted() {
    int quote = at;
    while (singleQuotesClose) {
      quote = Bytes.find((byte) '\'', bytes, quote + 1, limit);
      singleQuotesClose = quote < limit;
      if (singleQuotesClose && !Bytes.hasText(bytes, quote + 1, Math.min(quote + 2, limit))) {
        valueStart = at + 1;
        valueEnd = quote;
        at = quote + 1;
        return true;
      }
    }
    return false;
  }

  /** The dots of "..", "a/." and "wait..." are the value's own. */
  private boolean endsSentence() {
    return at - valueStart > 1
        && bytes[at - 1] == '.'
        && bytes[at - 2] != '.'
        && bytes[at - 2] != '/';
  }

  private boolean isPunctuation() {
    return switch (bytes[at]) {
      case ',' -> !Ascii.isDigit(Ascii.at(bytes, at + 1, limit));
      case ';', '&', ')', ']', '}', '"' -> true;
      default -> false;
    };
  }
}
