package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.PageBuilder;

/** Turns records into rows of the chosen columns, reading their text only if one needs it. */
final class RecordPages {
  private static final Set<LogField> KNOWN_WITHOUT_TEXT =
      EnumSet.of(LogField.TIME, LogField.EPOCH_NS, LogField.FILE, LogField.LINE);

  private final Log log;
  private final CellMaker[] makers;
  private final RecordText text;
  private final LogRecord textless;
  private final boolean needsText;

  /** Records longer than {@code longest} bytes are cut, and say so. */
  RecordPages(Log log, List<Column> columns, LogQuery query, int longest) {
    this.log = log;
    this.text = new RecordText(log, longest);
    this.textless = new LogRecord(log.layout());
    this.makers = columns.stream().map(column -> maker(column, query)).toArray(CellMaker[]::new);
    this.needsText =
        !columns.stream()
            .allMatch(
                column ->
                    LogField.named(column.name()).filter(KNOWN_WITHOUT_TEXT::contains).isPresent());
  }

  private CellMaker maker(Column column, LogQuery query) {
    Supplier<CellMaker> computed = query.computed().get(column.name());
    if (computed != null) {
      return computed.get();
    }
    LogField field = LogField.named(column.name()).orElse(null);
    if (field == null) {
      byte[] key = LogField.key(column.name()).getBytes(UTF_8);
      return (record, cell) -> {
        Slice value = record.field(key);
        if (value != null) {
          addText(cell, value);
        }
      };
    }
    String file =
        column.label().equals(LogField.SHORT_FILE.label()) ? Names.of(log.name()) : log.name();
    return (record, cell) -> add(field, file, record, cell);
  }

  private void add(LogField field, String file, LogRecord record, CellsBuilder cell) {
    switch (field) {
      case TIME, EPOCH_NS -> {
        if (record.time() != LogRecord.NO_TIME) {
          cell.add(record.time());
        }
      }
      case FILE -> cell.add(file);
      case LINE -> cell.add(record.line());
      case LEVEL -> {
        Level level = record.level();
        if (level != Level.NONE) {
          cell.add(level.name());
        }
      }
      case THREAD -> addUnlessEmpty(cell, record.thread());
      case LOGGER -> addUnlessEmpty(cell, record.logger());
      case MESSAGE -> text.addTo(cell, record.message());
      case TEXT -> text.addTo(cell, record.text());
    }
  }

  void addRow(PageBuilder page, long offset, long endOffset, long line, long time)
      throws IOException {
    textless.locate(time, line);
    LogRecord record = needsText ? text.load(offset, endOffset, line, time) : textless;
    for (int column = 0; column < makers.length; column++) {
      makers[column].add(record, page.cell(column));
    }
    page.endRow();
  }

  private static void addUnlessEmpty(CellsBuilder cell, Slice value) {
    if (!value.isEmpty()) {
      addText(cell, value);
    }
  }

  private static void addText(CellsBuilder cell, Slice value) {
    if (Bytes.contains((byte) '\r', value.bytes(), value.start(), value.end())) {
      cell.add(value.toString().replace("\r\n", "\n"));
    } else {
      cell.add(value.bytes(), value.start(), value.end());
    }
  }
}
