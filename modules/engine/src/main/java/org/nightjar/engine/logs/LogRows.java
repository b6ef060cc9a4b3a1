package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;

/** One pass over a log, as pages. */
final class LogRows implements Rows {
  private final Log log;
  private final LogQuery query;
  private final TimeRange range;
  private final List<Column> columns;
  private final LineTally tally;
  private final RecordPages pages;
  private @Nullable RecordStream records;
  private boolean ended;

  LogRows(Log log, LogQuery query, TimeRange range, List<Column> columns, LineTally tally) {
    this.log = log;
    this.query = query;
    this.range = range;
    this.columns = columns;
    this.tally = tally;
    this.pages = new RecordPages(log, columns, query, Integer.MAX_VALUE);
  }

  @Override
  public @Nullable Page next() {
    PageBuilder page = new PageBuilder(columns);
    try {
      if (records == null) {
        records = open();
      }
      while (!ended && !page.isFull()) {
        KeptRecords record = records.next();
        if (record == null) {
          ended = true;
          records.close();
        } else {
          pages.addRow(page, record.offset(), record.end(), record.line(), record.time());
        }
      }
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
    return page.buildUnlessEmpty();
  }

  private RecordStream open() throws IOException {
    if (query.fileOrder() || !log.layout().timed()) {
      return new RecordStream.InFileOrder(LogPass.matching(log, query.filter()), range);
    }
    RecordStream sorted = new SortedRecords(log, query.filter(), range, tally::add);
    tally.finish();
    return sorted;
  }

  @Override
  public void close() {
    if (records != null && !ended) {
      ended = true;
      records.close();
    }
  }
}
