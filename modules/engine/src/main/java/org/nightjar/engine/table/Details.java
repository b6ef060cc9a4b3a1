package org.nightjar.engine.table;

/** Everything about one row. Each table has its own kind. */
public interface Details {
  /** Plain text, such as a whole log record. */
  record Text(String title, String text) implements Details {}
}
