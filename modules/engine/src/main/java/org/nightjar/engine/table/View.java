package org.nightjar.engine.table;

import java.util.List;
import java.util.Optional;

/** An unchanging choice of a table's rows, numbered from 0. Reading them may touch the disk. */
public interface View {
  int size();

  /** How many rows the table had before any range or filter. */
  long total();

  /** Rows for the screen, in which very long text may be cut. */
  Page page(int first, int count, List<Column> columns);

  /** Empty if the columns say it all. */
  Optional<Details> details(int row);
}
