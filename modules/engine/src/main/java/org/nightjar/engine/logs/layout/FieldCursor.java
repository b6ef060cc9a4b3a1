package org.nightjar.engine.logs.layout;

import org.nightjar.engine.logs.Slice;

/** Walks through the named fields of a record. It stops quietly where the text is malformed. */
public abstract class FieldCursor {
  final Slice key = new Slice();
  byte[] bytes = new byte[0];
  int at;
  int limit;

  /** The value as written, without its quotes. */
  int valueStart;

  int valueEnd;
  boolean quoted;

  void reset(byte[] text, int from, int end) {
    bytes = text;
    at = from;
    limit = end;
  }

  public abstract boolean next();

  public Slice key() {
    return key;
  }

  /** Whether the value is an object, whose own fields come next. */
  public boolean isGroup() {
    return false;
  }

  /** Points {@code value} at the value, with its escapes undone. */
  public void value(Slice value) {
    if (quoted && Bytes.contains((byte) '\\', bytes, valueStart, valueEnd)) {
      Escapes.undo(bytes, valueStart, valueEnd, value);
    } else {
      value.set(bytes, valueStart, valueEnd);
    }
  }

  /** Moves on to the field with this key, if there is one. */
  public boolean seek(byte[] wanted) {
    while (next()) {
      if (key.is(wanted)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a line is written this way. */
  abstract boolean claims(byte[] text, int start, int lineEnd);

  /**
   * Whether a line that it {@link #claims} has the outline of a record, and not of a part of one.
   */
  boolean outlinesRecord(byte[] text, int start, int lineEnd) {
    return true;
  }

  /** Whether the fields of a record that starts with this line may go on below it. */
  boolean spansLines(byte[] text, int start, int lineEnd) {
    return false;
  }

  /** Reads a value in double quotes with backslash escapes, which starts at {@link #at}. */
  void readQuoted() {
    quoted = true;
    valueStart = at + 1;
    valueEnd = Escapes.closingQuote(bytes, valueStart, limit);
    at = Math.min(valueEnd + 1, limit);
  }
}
