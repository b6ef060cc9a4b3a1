package org.nightjar.engine.table;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a table, a page at a time, in bounded memory. */
@FunctionalInterface
public interface Rows extends AutoCloseable {
  /** The next page, which is never empty, or null at the end. */
  @Nullable Page next();

  @Override
  default void close() {}

  /** Merges passes by a time column. Each source opens its pass for the columns it is given. */
  static Rows merged(
      List<Function<List<Column>, Rows>> sources, List<Column> columns, Column time) {
    if (sources.size() == 1) {
      return sources.get(0).apply(columns);
    }
    List<Column> withTime = Stream.concat(columns.stream(), Stream.of(time)).toList();
    return new MergedRows(columns, sources.stream().map(source -> source.apply(withTime)).toList());
  }

  static Rows of(Page page) {
    Queue<Page> pages = new ArrayDeque<>(page.rows() == 0 ? List.of() : List.of(page));
    return pages::poll;
  }
}
