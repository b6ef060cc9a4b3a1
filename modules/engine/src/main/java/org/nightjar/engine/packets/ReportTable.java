package org.nightjar.engine.packets;

import org.nightjar.engine.table.BrowsableTable;

/** A table that sums up one capture. It keeps what it has read until it is closed. */
public interface ReportTable extends BrowsableTable, AutoCloseable {
  @Override
  void close();
}
