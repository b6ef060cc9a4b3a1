package org.nightjar.engine.logs;

import org.nightjar.engine.table.CellsBuilder;

/** Makes one column's cells from log records. For one thread at a time. */
@FunctionalInterface
public interface CellMaker {
  void add(LogRecord record, CellsBuilder cell);
}
