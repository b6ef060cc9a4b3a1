package org.nightjar.engine.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.nightjar.engine.logs.CellMaker;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogQuery;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.Pattern;
import org.nightjar.engine.patterns.PatternTable;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.TimedTable;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.RoaringBitmap;

/** The records of any number of logs that pass a filter. */
public final class LogTable extends TimedTable {
  private final List<LogSource> logs;
  private final LogSearch search;
  private final LogQuery query;

  /**
   * Makes a table that remembers, in {@code search}, what it has found.
   *
   * @param fileOrder whether each log's records stay in the order they were written in
   * @param patterns asked only if a pattern's column is
   */
  public LogTable(
      List<LogSource> logs, LogSearch search, boolean fileOrder, Supplier<Patterns> patterns) {
    this(
        logs,
        search,
        new LogQuery(search.filter().forRecords(), fileOrder, patternCells(patterns)));
  }

  public LogTable(List<LogSource> logs, LogFilter filter) {
    this(logs, new LogSearch(filter), /* fileOrder= */ false, Patterns.whenAsked(logs));
  }

  private LogTable(List<LogSource> logs, LogSearch search, LogQuery query) {
    super(logs.stream().map(log -> new FilteredLog(log, search, query)).toList());
    this.logs = logs;
    this.search = search;
    this.query = query;
  }

  private static Map<String, Supplier<CellMaker>> patternCells(Supplier<Patterns> patterns) {
    return Map.of(
        PatternTable.TEMPLATE.name(), () -> patternCell(patterns.get(), Pattern::template),
        PatternTable.ID.name(), () -> patternCell(patterns.get(), Pattern::id));
  }

  private static CellMaker patternCell(Patterns patterns, Function<Pattern, String> spelling) {
    Patterns.Classifier classifier = patterns.classifier();
    List<byte[]> spelled =
        patterns.all().stream().map(spelling).map(text -> text.getBytes(UTF_8)).toList();
    return (record, cell) -> {
      byte[] text = spelled.get(classifier.of(record.message()).number());
      cell.add(text, 0, text.length);
    };
  }

  LogQuery query() {
    return query;
  }

  /** Those of some rows that are in the table. */
  RoaringBitmap passing(LogSource log, LogIndex index, RoaringBitmap rows, TimeRange range) {
    RoaringBitmap inRange =
        RoaringBitmap.and(rows, index.times().indexesBetween(range.start(), range.end()));
    return search.passing(log, index, inRange);
  }

  @Override
  public Column column(String name) {
    LogFields.check(name, logs);
    return Stream.of(PatternTable.TEMPLATE, PatternTable.ID)
        .filter(column -> column.name().equals(name))
        .findAny()
        .orElseGet(() -> LogField.column(name));
  }

  @Override
  public List<Column> shownColumns() {
    return Stream.of(
            LogField.TIME.column,
            LogField.SHORT_FILE,
            LogField.LEVEL.column,
            LogField.THREAD.column,
            LogField.MESSAGE.column)
        .filter(column -> logs.size() > 1 || !column.equals(LogField.SHORT_FILE))
        .toList();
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
  public long count(TimeRange range) {
    return logs.stream()
        .flatMapToLong(
            log ->
                search.filter().rangesOf(log, range).stream()
                    .mapToLong(part -> log.count(query.filter(), part)))
        .sum();
  }

  @Override
  protected Column timeColumn() {
    return LogField.EPOCH_NS.column;
  }
}
