package org.nightjar.engine.table;

import java.nio.ByteBuffer;
import java.util.List;

/** Everything about one row. */
public sealed interface Details {
  /** Plain text, such as a whole log record. */
  record Text(String title, String text) implements Details {}

  /** A packet's fields, each followed by its children, and the read-only bytes they came from. */
  record Fields(List<Field> tree, ByteBuffer bytes) implements Details {}

  /** One line of a field tree. A derived value has no bytes, and length 0. */
  record Field(int depth, String name, String text, int offset, int length) {}
}
