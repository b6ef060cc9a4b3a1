package org.nightjar.engine.logs.layout;

import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;

/**
 * The fields of a JSON object. Those of objects inside it have dotted keys; an array, or an object
 * nested too deeply, is one value. It is not a JSON library's parser because it is started once per
 * record and mostly stopped after a key or two, which must cost no allocation.
 */
final class JsonCursor extends FieldCursor {
  private static final int DEEPEST = 32;
  private static final int LONGEST_PATH = 1024;

  private final int indent;
  private final Slice path = new Slice();
  private final Slice name = new Slice();
  private final int[] pathLengths = new int[DEEPEST + 1];
  private int depth;
  private boolean group;

  /** {@code indent} is that of a record's opening brace when it has a line to itself. */
  JsonCursor(int indent) {
    this.indent = indent;
  }

  /** Passes what sets an array's elements apart. */
  static int opening(byte[] text, int start, int end) {
    int at = Ascii.afterBlanks(text, start, end);
    int c = Ascii.at(text, at, end);
    return c == '[' || c == ',' || c == 0x1e ? Ascii.afterBlanks(text, at + 1, end) : at;
  }

  /** Whether another object comes after the one that ends at {@code from}. */
  static boolean isFollowedByAnother(byte[] text, int from, int end) {
    return Ascii.at(text, opening(text, from, end), end) == '{';
  }

  @Override
  boolean claims(byte[] text, int start, int lineEnd) {
    int brace = opening(text, start, lineEnd);
    return Ascii.at(text, brace, lineEnd) == '{'
        && (!spansLines(text, start, lineEnd) || brace - start <= indent);
  }

  @Override
  boolean outlinesRecord(byte[] text, int start, int lineEnd) {
    int next = Ascii.afterBlanks(text, opening(text, start, lineEnd) + 1, lineEnd);
    return Ascii.afterBlanks(text, start, lineEnd) - start <= indent
        && (next == lineEnd || text[next] == '"');
  }

  @Override
  boolean spansLines(byte[] text, int start, int lineEnd) {
    return lineEnd > start
        && text[lineEnd - 1] == '{'
        && opening(text, start, lineEnd) == lineEnd - 1;
  }

  @Override
  void reset(byte[] text, int from, int end) {
    super.reset(text, Math.min(opening(text, from, end) + 1, end), end);
    depth = 0;
    group = false;
  }

  @Override
  public boolean next() {
    if (group) {
      enterGroup();
    }
    while (depth >= 0 && skipPunctuation() == '"') {
      readKey();
      if (readValue()) {
        return true;
      }
    }
    return false;
  }

  private void enterGroup() {
    if (depth == 0) {
      path.clear();
      path.append(key.bytes(), key.start(), key.end());
    }
    path.append('.');
    pathLengths[++depth] = path.length();
    group = false;
  }

  private int skipPunctuation() {
    for (; at < limit; at++) {
      byte c = bytes[at];
      if (c == '}') {
        if (--depth < 0) {
          at++;
          return 0;
        }
      } else if (c != ',' && (c > ' ' || c < 0)) {
        return c;
      }
    }
    return 0;
  }

  private void readKey() {
    readQuoted();
    if (depth == 0) {
      value(key);
    } else {
      value(name);
      path.cut(pathLengths[depth]);
      path.append(name.bytes(), name.start(), name.end());
      key.set(path.bytes(), path.start(), path.end());
    }
    while (at < limit && (bytes[at] == ':' || bytes[at] <= ' ')) {
      at++;
    }
  }

  /** False for null, which is no value. */
  private boolean readValue() {
    int first = Ascii.at(bytes, at, limit);
    if (first == '"') {
      readQuoted();
      return true;
    }
    quoted = false;
    valueStart = at;
    group = first == '{' && depth < DEEPEST && key.length() < LONGEST_PATH;
    if (group) {
      at++;
    } else if (first == '{' || first == '[') {
      at = afterNested(at);
    } else {
      while (at < limit && bytes[at] > ' ' && bytes[at] != ',' && bytes[at] != '}') {
        at++;
      }
    }
    valueEnd = at;
    return first != 'n';
  }

  private int afterNested(int from) {
    int open = 0;
    for (int i = from; i < limit; i++) {
      byte c = bytes[i];
      if (c == '"') {
        i = Escapes.closingQuote(bytes, i + 1, limit);
      } else if (c == '{' || c == '[') {
        open++;
      } else if ((c == '}' || c == ']') && --open == 0) {
        return i + 1;
      }
    }
    return limit;
  }

  @Override
  public boolean isGroup() {
    return group;
  }

  @Override
  public void value(Slice value) {
    if (group) {
      value.set(bytes, valueStart, afterNested(valueStart));
    } else {
      super.value(value);
    }
  }
}
