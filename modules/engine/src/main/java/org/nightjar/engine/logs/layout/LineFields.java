package org.nightjar.engine.logs.layout;

import org.nightjar.engine.logs.Level;
import org.nightjar.engine.time.Ascii;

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
  boolean parenthesised;

  void reset(byte[] line, int from, int lineEnd) {
    bytes = line;
    after = from;
    limit = lineEnd;
  }

  /** The index after the spacing that follows a field, and after one separator at most. */
  int skipSeparator(int from) {
    int at = from;
    if (at < limit && (bytes[at] == ':' || (endsWord(bytes[at]) && !Ascii.isBlank(bytes[at])))) {
      return skipSpacing(at + 1);
    }
    at = skipSpacing(at);
    int markEnd = at < limit && (bytes[at] == ':' || bytes[at] == '|') ? at + 1 : at;
    while (markEnd < limit && markEnd < at + 3 && bytes[at] == '-' && bytes[markEnd] == '-') {
      markEnd++;
    }
    if (markEnd == at + 2 && Ascii.at(bytes, at + 3, limit) == ':' && bytes[markEnd] == ' ') {
      markEnd += 2; // Ruby's "-- :", where a program's name could be.
    }
    return markEnd == limit || Ascii.isBlank(bytes[markEnd]) ? skipSpacing(markEnd) : at;
  }

  private int skipSpacing(int from) {
    return Ascii.afterBlanks(bytes, from, limit);
  }

  boolean next() {
    start = skipSeparator(after);
    int stop = Math.min(limit, start + LONGEST_FIELD);
    if (start >= stop) {
      return false;
    }
    byte first = bytes[start];
    bracketed =
        (first == '[' && readGroup(']', stop))
            || (first == '<' && isHeaderTag(stop) && readGroup('>', stop));
    parenthesised = first == '(' && readGroup(')', stop);
    if (!bracketed && !parenthesised) {
      readWord(stop);
    }
    return true;
  }

  /**
   * A level or priority in angle brackets, or a field after one, as opposed to a message's markup.
   */
  private boolean isHeaderTag(int stop) {
    int closing = Bytes.find((byte) '>', bytes, start, stop);
    return closing < stop
        && ((start >= 2 && bytes[start - 2] == '>' && bytes[start - 1] == ' ')
            || Ascii.afterDigits(bytes, start + 1, stop) == closing
            || LevelWords.find(bytes, start + 1, closing, /* marked= */ false) != Level.NONE);
  }

  private boolean readGroup(char closing, int stop) {
    byte opening = bytes[start];
    int depth = 0;
    for (int at = start; at < stop; at++) {
      if (bytes[at] == opening) {
        depth++;
      } else if (bytes[at] == closing && --depth == 0) {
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
    while (at < end && bytes[at] != '.' && bytes[at] != '=') {
      at++;
    }
    return at > start
        && at + 1 < end
        && bytes[at] == '.'
        && (bytes[start] | 0x20) >= 'a'
        && (bytes[start] | 0x20) <= 'z';
  }

  /** Whether it is a class's full name, as opposed to a thread's that has a dot in it. */
  boolean isClassName() {
    int at = start;
    while (at < end
        && (Ascii.isLetter(bytes[at])
            || bytes[at] == '.'
            || bytes[at] == '$'
            || Ascii.isDigit(bytes[at]))) {
      at++;
    }
    return at == end && isDotted();
  }

  /** Whether a bracket opens the next field. */
  boolean precedesGroup() {
    return Ascii.at(bytes, skipSpacing(after), limit) == '[';
  }

  boolean isLast() {
    return skipSpacing(after) >= limit;
  }

  boolean isNumber() {
    return end > start && isAllBetween('0', '9');
  }

  /** The index of a byte in the field, or its end. */
  int find(char wanted) {
    return Bytes.find((byte) wanted, bytes, start, end);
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
