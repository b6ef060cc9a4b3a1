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

  /** The index after the spacing that follows a field, and after one separator at most. */
  int skipSeparator(int from) {
    int at = Decoration.skip(bytes, from, limit);
    if (at < limit
        && (bytes[at] == ':' || (endsWord(bytes[at]) && !StampFinder.isBlank(bytes[at])))) {
      return skipSpacing(at + 1);
    }
    at = skipSpacing(at);
    int markEnd = at < limit && (bytes[at] == ':' || bytes[at] == '|') ? at + 1 : at;
    while (markEnd < limit && markEnd < at + 3 && bytes[at] == '-' && bytes[markEnd] == '-') {
      markEnd++;
    }
    return markEnd == limit || StampFinder.isBlank(bytes[markEnd]) ? skipSpacing(markEnd) : at;
  }

  private int skipSpacing(int from) {
    int at = Decoration.skip(bytes, from, limit);
    while (at < limit && StampFinder.isBlank(bytes[at])) {
      at = Decoration.skip(bytes, at + 1, limit);
    }
    return at;
  }

  boolean next() {
    start = skipSeparator(after);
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
    while (after < stop
        && !endsWord(bytes[after])
        && bytes[after] != '['
        && bytes[after] != Decoration.ESCAPE) {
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
    return end < after || after == limit || bytes[after] != ' ' || skipSeparator(after) > after + 1;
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

  /** Whether the field is one of dotted names, as a class's is. */
  boolean isDotted() {
    int at = start;
    while (at < end && bytes[at] != '.') {
      at++;
    }
    return at > start
        && at + 1 < end
        && (bytes[start] | 0x20) >= 'a'
        && (bytes[start] | 0x20) <= 'z';
  }

  /** Whether Spring Boot's {@code " ---"} follows. */
  boolean precedesRule() {
    return after + 2 < limit && bytes[after + 1] == '-' && bytes[after + 2] == '-';
  }

  /** Starts over, just after another cursor's field. */
  void resetAfter(LineFields other) {
    reset(other.bytes, other.after, other.limit);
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
}
