package org.nightjar.engine.patterns;

/**
 * Splits the first line of a message into words and variables, leaving out punctuation. Variables
 * that follow each other are one, so that lists and dates of any length look alike. Reused.
 */
final class Tokens {
  /** What a variable has in place of a word's hash. */
  static final long VARIABLE = 0;

  static final int MOST = 60;

  private static final int LONGEST_LINE = 2048;
  private static final int SHORTEST_HEX = 7;

  private static final int DIGIT = 1;
  private static final int HEX_LETTER = 2;
  private static final int OTHER_LETTER = 4;
  private static final int DOT = 8;
  private static final int SLASH = 16;
  private static final int JOINER = 32;
  private static final int SIGN = 64;
  private static final int ALPHANUMERIC = DIGIT | HEX_LETTER | OTHER_LETTER;

  /** From here on, bytes lead the characters of scripts that put no spaces between words. */
  private static final int FIRST_WIDE_LEAD = 0xe0;

  /** What each byte is within a token; 0 for those that end one. */
  private static final byte[] KINDS = new byte[256];

  static {
    for (int b = 0; b < FIRST_WIDE_LEAD; b++) {
      KINDS[b] = (byte) kindOf(b);
    }
  }

  final long[] hashes = new long[MOST];
  final int[] starts = new int[MOST];
  final int[] ends = new int[MOST];
  int count;

  /** A bit for each word that looks like a name, such as "eu-west" or "orders.csv". */
  long names;

  byte[] bytes = new byte[0];
  int lineStart;

  /** Where the part that was split ends. */
  int lineEnd;

  /** Whether the line goes on after {@link #lineEnd}. */
  boolean cut;

  private static int kindOf(int b) {
    if (b >= '0' && b <= '9') {
      return DIGIT;
    }
    if (b >= 0x80 || Character.isLetter(b)) {
      return "abcdefABCDEF".indexOf(b) >= 0 ? HEX_LETTER : OTHER_LETTER;
    }
    return switch (b) {
      case '.' -> DOT;
      case '/', '\\' -> SLASH;
      case '_', '-', '@' -> JOINER;
      case '+', '%', '~', '$', '#', '*', '&', '?' -> SIGN;
      default -> 0;
    };
  }

  /** What the token at a place adds to {@link #key}. */
  static long term(long hash, int place) {
    long mixed = (hash + place + 1) * 0xbf58476d1ce4e5b9L;
    return (mixed ^ (mixed >>> 29)) * 0x94d049bb133111ebL;
  }

  /** Equal for equal tokens. It is a sum, so that one token can be exchanged in one step. */
  static long key(long[] hashes, int count, long ignoredPlaces) {
    long key = 0;
    for (int place = 0; place < count; place++) {
      key += term((ignoredPlaces >>> place & 1) == 0 ? hashes[place] : VARIABLE, place);
    }
    return key;
  }

  long key() {
    return key(hashes, count, 0);
  }

  void split(byte[] message, int from, int end) {
    bytes = message;
    count = 0;
    names = 0;
    int at = from;
    while (at < end && message[at] >= 0 && message[at] <= ' ') {
      at++;
    }
    lineStart = at;
    int limit = at + Math.min(end - at, LONGEST_LINE);
    while (at < limit && count < MOST && !isLineEnd(message[at])) {
      int first = message[at] & 0xff;
      if (KINDS[first] != 0) {
        at = takeToken(at, limit);
      } else if (first >= FIRST_WIDE_LEAD) {
        at = takeWideWord(at, limit);
      } else if ((first == '"' || first == '\'') && isAssigned(at)) {
        at = takeQuoted(at, limit);
      } else {
        at++;
      }
    }
    lineEnd = at;
    cut = at < end && !isLineEnd(message[at]);
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** Whether what starts here is the value in key=value or "key":value. */
  private boolean isAssigned(int at) {
    return at - 2 >= lineStart
        && (bytes[at - 1] == '=' || (bytes[at - 1] == ':' && bytes[at - 2] == '"'));
  }

  private int takeQuoted(int quote, int limit) {
    int at = quote + 1;
    while (at < limit && bytes[at] != bytes[quote] && !isLineEnd(bytes[at])) {
      at += bytes[at] == '\\' && at + 1 < limit && bytes[at + 1] == bytes[quote] ? 2 : 1;
    }
    addVariable(quote + 1, at);
    return at < limit && bytes[at] == bytes[quote] ? at + 1 : at;
  }

  private int takeWideWord(int start, int limit) {
    long hash = 0;
    int at = start;
    for (; at < limit && bytes[at] < 0; at++) {
      hash = Words.extend(hash, bytes[at]);
    }
    add(hash, start, at);
    return at;
  }

  private int takeToken(int start, int limit) {
    byte[] text = bytes;
    int kinds = 0;
    int after = start;
    for (int kind; after < limit && (kind = KINDS[text[after] & 0xff]) != 0; after++) {
      kinds |= kind;
    }
    // A row of dots leads the eye to a value, and is no part of it or of the word before.
    if ((kinds & DOT) != 0 && (kinds & OTHER_LETTER) != 0) {
      for (int at = start + 1; at + 1 < after; at++) {
        if (text[at] == '.' && text[at + 1] == '.') {
          takeToken(start, at);
          return at;
        }
      }
    }
    if ((kinds & ALPHANUMERIC) == 0) {
      return after;
    }
    int end = after;
    while (text[end - 1] == '.') {
      end--;
    }
    byte next = after < limit ? text[after] : (byte) ' ';
    boolean isKey = next == '=' && KINDS[text[start] & 0xff] != DIGIT && (kinds & SLASH) == 0;
    if (isAssigned(start) || ((kinds & DIGIT) != 0 && !isKey)) {
      addVariable(start, end);
    } else {
      addWordOrVariable(start, end, kinds, next);
    }
    return after;
  }

  private void addWordOrVariable(int start, int end, int kinds, byte next) {
    long hash = 0;
    for (int at = start; at < end; at++) {
      hash = Words.extend(hash, bytes[at]);
    }
    boolean afterVariable = count > 0 && hashes[count - 1] == VARIABLE;
    boolean afterColon = start > lineStart && bytes[start - 1] == ':';
    boolean variable;
    if (next == '=') {
      variable = false;
    } else if ((kinds & (DOT | SLASH)) != 0 && isPathOrHost(start, end)) {
      variable = true;
    } else if (kinds == HEX_LETTER && end - start >= SHORTEST_HEX) {
      variable = true;
    } else if (kinds == HEX_LETTER && (end - start == 2 || end - start == 4)) {
      // A part of a hardware or IPv6 address.
      variable =
          next == ':' || afterColon || (afterVariable && end - start == 2) || Words.UNITS.has(hash);
    } else {
      variable =
          (afterVariable && Words.UNITS.has(hash))
              || (end - start <= 5 && (Words.CALENDAR.has(hash) || Words.VALUES.has(hash)));
    }
    if (variable) {
      addVariable(start, end);
      return;
    }
    boolean joined = (kinds & (JOINER | SLASH)) != 0 || countOf('.', start, end) > 0;
    if (next != '=' && next != '(' && joined && !isConstantName(start, end)) {
      names |= 1L << count;
    }
    add(hash, start, end);
  }

  private boolean isPathOrHost(int start, int end) {
    int slashes = countOf('/', start, end) + countOf('\\', start, end);
    int dots = countOf('.', start, end);
    return bytes[start] == '/'
        || (slashes > 0 && slashes + dots > 1)
        || (dots > 1 && !hasCapital(start, end));
  }

  /** Such as TASK_ABORTED or java.io.IOException, which tell what happened and not to whom. */
  private boolean isConstantName(int start, int end) {
    int last = end - 1;
    while (last > start && bytes[last - 1] != '.' && bytes[last - 1] != '_') {
      last--;
    }
    return hasCapital(last, last + 1);
  }

  private boolean hasCapital(int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] >= 'A' && bytes[at] <= 'Z') {
        return true;
      }
    }
    return false;
  }

  private int countOf(char wanted, int start, int end) {
    int found = 0;
    for (int at = start; at < end; at++) {
      found += bytes[at] == wanted ? 1 : 0;
    }
    return found;
  }

  private void addVariable(int start, int end) {
    if (count > 0 && hashes[count - 1] == VARIABLE) {
      ends[count - 1] = end;
    } else {
      add(VARIABLE, start, end);
    }
  }

  private void add(long hash, int start, int end) {
    hashes[count] = hash;
    starts[count] = start;
    ends[count++] = end;
  }
}
