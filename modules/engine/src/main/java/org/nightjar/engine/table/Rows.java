package org.nightjar.engine.table;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One pass over a table, a page at a time, in bounded memory. */
@FunctionalInterface
public interface Rows extends AutoCloseable {
  /** The next page, which is never empty, or null at the end. */
  @Nullable Page next();

  @Override
  default void close() {}

  static Rows of(Page page) {
    Queue<Page> pages = new ArrayDeque<>(page.rows() == 0 ? List.of() : List.of(page));
    return pages::poll;
  }
}
