package org.nightjar.engine.logs.layout;

import org.nightjar.engine.logs.Slice;

/** The pairs in a line of free text, and then the fields of the JSON object that ends it. */
final class PairsAndJsonCursor extends FieldCursor {
  private final PairCursor pairs = new PairCursor(/* inProse= */ true);
  private final JsonCursor json = new JsonCursor(0);
  private int brace;
  private boolean inJson;

  /** {@code object} is where the JSON object starts. */
  void reset(byte[] text, int from, int object, int end) {
    reset(text, from, end);
    pairs.reset(text, from, object);
    json.reset(text, object, end);
    brace = object;
    inJson = false;
  }

  @Override
  public boolean next() {
    inJson = inJson || !pairs.next();
    if (inJson && !json.next()) {
      return false;
    }
    Slice found = inJson ? json.key : pairs.key;
    key.set(found.bytes(), found.start(), found.end());
    return true;
  }

  @Override
  public boolean isGroup() {
    return inJson && json.isGroup();
  }

  @Override
  public void value(Slice value) {
    if (inJson) {
      json.value(value);
    } else if (pairs.valueStart == brace) {
      value.set(bytes, brace, limit);
    } else {
      pairs.value(value);
    }
  }

  @Override
  boolean claims(byte[] text, int start, int lineEnd) {
    return true;
  }
}
