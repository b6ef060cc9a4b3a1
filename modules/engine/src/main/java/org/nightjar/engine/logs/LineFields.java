package org.nightjar.engine.logs;

/** A reusable cursor over the words and bracketed groups at the start of a log line. */
final class LineFields {
  private static final int LONGEST_FIELD = 256;

  private byte[] bytes = new byte[0];
  private int limit;

  /** The field's text, without its brackets, quotes, padding or closing colon. */
  int start;

  int end;

  /** The index after the field and its brackets. */
  int after;

  boolean bracketed;

  void reset(byte[] line, int from, int lineEnd) {
    bytes = line;
    after = from;
    limit = lineEnd;
  }

  /** The first index from {@code from} that is not spacing or punctuation between fields. */
  int skipSeparators(int from) {
    int at = from;
    while (at < limit) {
      int dashesEnd = at;
      while (dashesEnd < limit && dashesEnd < at + 3 && bytes[dashesEnd] == '-') {
        dashesEnd++;
      }
      if (dashesEnd > at && (dashesEnd == limit || bytes[dashesEnd] == ' ')) {
        at = dashesEnd;
      } else if (endsWord(bytes[at]) || bytes[at] == ':') {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  boolean next() {
    start = skipSeparators(after);
    int stop = Math.min(limit, start + LONGEST_FIELD);
    if (start >= stop) {
      return false;
    }
    bracketed = bytes[start] == '[' && readGroup(stop);
    if (!bracketed) {
      readWord(stop);
    }
    return true;
  }

  private boolean readGroup(int stop) {
    int depth = 0;
    for (int at = start; at < stop; at++) {
      if (bytes[at] == '[') {
        depth++;
      } else if (bytes[at] == ']' && --depth == 0) {
        after = at + 1;
        end = at;
        do {
          start++;
        } while (start < end && bytes[start] == ' ');
        while (end > start && bytes[end - 1] == ' ') {
          end--;
        }
        return true;
      }
    }
    return false;
  }

  private void readWord(int stop) {
    after = start + 1;
    while (after < stop && !endsWord(bytes[after]) && bytes[after] != '[') {
      after++;
    }
    end = bytes[after - 1] == ':' ? after - 1 : after;
    if (end - start > 2 && bytes[start] == '"' && bytes[end - 1] == '"') {
      start++;
      end--;
    }
  }

  private static boolean endsWord(byte c) {
    return c == ' ' || c == '\t' || c == '|' || c == ',' || c == ';';
  }

  /**
   * Whether more than a single space sets the field apart from what follows, as in prose it would
   * not.
   */
  boolean isSetApart() {
    return end < after
        || after == limit
        || bytes[after] != ' '
        || skipSeparators(after) > after + 1;
  }

  /** Whether {@code " - "} or {@code " : "} follows, as it does a logger's name. */
  boolean precedesDash() {
    int at = after;
    while (at < limit && bytes[at] == ' ') {
      at++;
    }
    return at > after
        && at + 1 < limit
        && (bytes[at] == '-' || bytes[at] == ':')
        && bytes[at + 1] == ' ';
  }

  boolean endsInColon() {
    return bytes[after - 1] == ':';
  }

  boolean isAllBetween(char low, char high) {
    int at = start;
    while (at < end && bytes[at] >= low && bytes[at] <= high) {
      at++;
    }
    return at == end;
  }

  boolean isLetters() {
    int at = start;
    while (at < end && (bytes[at] | 0x20) >= 'a' && (bytes[at] | 0x20) <= 'z') {
      at++;
    }
    return at == end;
  }

  /** The index after the field's first {@code c}, or -1. */
  int after(char c) {
    for (int at = start; at < end; at++) {
      if (bytes[at] == c) {
        return at + 1;
      }
    }
    return -1;
  }
}
