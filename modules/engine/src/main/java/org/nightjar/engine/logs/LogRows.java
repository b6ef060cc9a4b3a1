package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;

/** One pass over a log. A record becomes a row once the next one shows where it ends. */
final class LogRows implements Rows {
  private static final int LONGEST_RECORD = 64 << 20;
  private static final long NO_RECORD = -1;

  private final Log log;
  private final LogFilter filter;
  private final TimeRange range;
  private final List<Column> columns;
  private final Consumer<String> warnings;
  private final RecordScanner scanner;
  private final RecordPages pages;
  private long keptOffset = NO_RECORD;
  private long keptLine;
  private long keptTime;
  private boolean levelMissing;
  private boolean levelSeen;
  private boolean ended;

  LogRows(
      Log log, LogFilter filter, TimeRange range, List<Column> columns, Consumer<String> warnings) {
    this.log = log;
    this.filter = filter;
    this.range = range;
    this.columns = columns;
    this.warnings = warnings;
    this.scanner = new RecordScanner(log, warnings);
    this.pages = new RecordPages(log, columns, LONGEST_RECORD);
  }

  @Override
  public @Nullable Page next() {
    PageBuilder page = new PageBuilder(columns);
    try {
      while (!ended && !page.isFull()) {
        ended = !scanner.next();
        if (keptOffset != NO_RECORD) {
          pages.addRow(
              page, keptOffset, ended ? scanner.scannedTo() : scanner.offset(), keptLine, keptTime);
        }
        keptOffset = !ended && keepsCurrent() ? scanner.offset() : NO_RECORD;
        keptLine = scanner.lineNumber();
        keptTime = scanner.time();
      }
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
    if (ended && filter.leastLevel != Level.NONE && levelMissing && !levelSeen) {
      warnings.accept(
          "No levels were recognised in "
              + log.name()
              + ", so filtering by level leaves none of it.");
    }
    return page.buildUnlessEmpty();
  }

  private boolean keepsCurrent() {
    if (!range.contains(scanner.time())) {
      return false;
    }
    if (filter.keepsAll()) {
      return true;
    }
    RecordHeader header = scanner.header();
    levelSeen |= header.level != Level.NONE;
    levelMissing |= header.level == Level.NONE;
    return filter.keeps(header, scanner.buffer());
  }
}
