package org.nightjar.engine.logs;

import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.TimedTable;
import org.nightjar.engine.time.TimeRange;

/** The records of any number of logs. */
public final class LogTable extends TimedTable {
  private final List<LogSource> logs;
  private final LogFilter filter;

  public LogTable(List<LogSource> logs, LogFilter filter) {
    super(logs.stream().map(log -> log.rows(LogQuery.of(filter))).toList());
    this.logs = logs;
    this.filter = filter;
  }

  @Override
  public Column column(String name) {
    return Column.named(
        name,
        Stream.concat(
                LogField.columns(LogField.values()).stream(),
                logs.stream()
                    .flatMap(log -> log.keys().stream())
                    .map(key -> LogField.column(LogField.named(key).isPresent() ? "." + key : key)))
            .distinct()
            .toList());
  }

  @Override
  public long count(TimeRange range) {
    return logs.stream().mapToLong(log -> log.count(filter, range)).sum();
  }

  @Override
  public List<Column> shownColumns() {
    return logs.size() > 1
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
