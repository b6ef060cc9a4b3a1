package org.nightjar.engine.logs;

import java.util.List;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.TimedTable;

/** The records of any number of logs. */
public final class LogTable extends TimedTable {
  private final boolean severalLogs;

  public LogTable(List<LogSource> logs, LogFilter filter) {
    super(logs.stream().map(log -> log.keeping(filter)).toList());
    severalLogs = logs.size() > 1;
  }

  @Override
  public Column column(String name) {
    return Column.named(name, LogField.columns(LogField.values()));
  }

  @Override
  public List<Column> shownColumns() {
    return severalLogs
        ? List.of(
            LogField.TIME.column,
            LogField.SHORT_FILE,
            LogField.LEVEL.column,
            LogField.THREAD.column,
            LogField.MESSAGE.column)
        : LogField.columns(LogField.TIME, LogField.LEVEL, LogField.THREAD, LogField.MESSAGE);
  }

  @Override
  public List<Column> exportedColumns() {
    return LogField.columns(
        LogField.FILE,
        LogField.LINE,
        LogField.TIME,
        LogField.EPOCH_NS,
        LogField.LEVEL,
        LogField.THREAD,
        LogField.LOGGER,
        LogField.MESSAGE);
  }

  @Override
  protected Column timeColumn() {
    return LogField.EPOCH_NS.column;
  }
}
