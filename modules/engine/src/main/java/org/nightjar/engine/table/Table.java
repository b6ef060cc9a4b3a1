package org.nightjar.engine.table;

import java.util.List;
import org.nightjar.engine.time.TimeRange;

/** Rows with typed columns. Every export format is written against this. */
public interface Table {
  /**
   * The column with this name.
   *
   * @throws org.nightjar.engine.UsageException if there is none
   */
  Column column(String name);

  /** The columns that people see unless they choose others. */
  List<Column> shownColumns();

  /** The columns that the machine formats hold unless others are chosen. */
  List<Column> exportedColumns();

  Rows scan(TimeRange range, List<Column> columns);

  default long count(TimeRange range) {
    long count = 0;
    try (Rows rows = scan(range, List.of())) {
      for (Page page = rows.next(); page != null; page = rows.next()) {
        count += page.rows();
      }
    }
    return count;
  }
}
