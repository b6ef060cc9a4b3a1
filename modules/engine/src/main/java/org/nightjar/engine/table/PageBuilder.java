package org.nightjar.engine.table;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a page row by row. */
public final class PageBuilder {
  private static final int FULL_ROWS = 8192;
  private static final int FULL_TEXT = 4 << 20;

  private final List<Column> columns;
  private final CellsBuilder[] cells;
  private int rows;

  public PageBuilder(List<Column> columns) {
    this.columns = columns;
    this.cells = new CellsBuilder[columns.size()];
    Arrays.setAll(cells, column -> new CellsBuilder());
  }

  /** Takes the current row's values for a column. */
  public CellsBuilder cell(int column) {
    return cells[column];
  }

  public void endRow() {
    for (CellsBuilder column : cells) {
      column.endRow();
    }
    rows++;
  }

  /** Adds a row of a page that starts with the same columns. */
  public void copyRow(Page source, int row) {
    for (int column = 0; column < cells.length; column++) {
      cells[column].addAll(columns.get(column), source.cells().get(column), row);
    }
    endRow();
  }

  /** Whether a stream should hand this page on, to keep its memory bounded. */
  public boolean isFull() {
    long text = 0;
    for (CellsBuilder column : cells) {
      text += column.textLength();
    }
    return rows >= FULL_ROWS || text >= FULL_TEXT;
  }

  public Page build() {
    return new Page(columns, Arrays.stream(cells).map(CellsBuilder::build).toList(), rows);
  }

  /** As {@link Rows#next} wants it: null instead of an empty page. */
  public @Nullable Page buildUnlessEmpty() {
    return rows == 0 ? null : build();
  }
}
