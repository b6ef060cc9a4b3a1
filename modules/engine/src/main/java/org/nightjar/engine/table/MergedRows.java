package org.nightjar.engine.table;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Merges passes whose last column is the time. Equal times keep the order of the sources. */
final class MergedRows implements Rows {
  private static final class Head {
    final int source;
    Page page;
    int row;

    Head(int source, Page page) {
      this.source = source;
      this.page = page;
    }

    long time() {
      Cells times = page.cells().get(page.cells().size() - 1);
      // A pcapng simple packet has no time, and stays where it is.
      return times.firstValue(row) == times.endValue(row)
          ? Long.MIN_VALUE
          : times.number(times.firstValue(row));
    }
  }

  private final List<Column> columns;
  private final List<Rows> sources;
  private final Queue<Head> heads =
      new PriorityQueue<>(
          Comparator.comparingLong(Head::time).thenComparingInt(head -> head.source));
  private int started;

  MergedRows(List<Column> columns, List<Rows> sources) {
    this.columns = columns;
    this.sources = sources;
  }

  @Override
  public @Nullable Page next() {
    while (started < sources.size()) {
      addNextPage(started++);
    }
    PageBuilder merged = new PageBuilder(columns);
    while (!heads.isEmpty() && !merged.isFull()) {
      Head head = heads.remove();
      merged.copyRow(head.page, head.row++);
      if (head.row < head.page.rows()) {
        heads.add(head);
      } else {
        addNextPage(head.source);
      }
    }
    return merged.buildUnlessEmpty();
  }

  private void addNextPage(int source) {
    Page page = sources.get(source).next();
    if (page != null) {
      heads.add(new Head(source, page));
    }
  }

  @Override
  public void close() {
    sources.forEach(Rows::close);
  }
}
