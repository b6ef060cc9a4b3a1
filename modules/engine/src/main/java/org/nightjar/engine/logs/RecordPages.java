package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.PageBuilder;

/** Turns records into rows of the chosen columns, reading their text only if one needs it. */
final class RecordPages {

  private final LogField[] fields;
  private final String fileName;
  private final boolean needsText;
  private final RecordText text;

  /** Records longer than {@code longest} bytes are cut, and say so. */
  RecordPages(Log log, List<Column> columns, int longest) {
    this.fileName = columns.contains(LogField.SHORT_FILE) ? Names.of(log.name()) : log.name();
    this.fields = columns.stream().map(LogField::of).toArray(LogField[]::new);
    this.needsText =
        !EnumSet.of(LogField.TIME, LogField.EPOCH_NS, LogField.FILE, LogField.LINE)
            .containsAll(Arrays.asList(fields));
    this.text = new RecordText(log, longest);
  }

  void addRow(PageBuilder page, long offset, long endOffset, long line, long time)
      throws IOException {
    if (needsText) {
      text.load(offset, endOffset);
    }
    RecordHeader header = text.header;
    for (int column = 0; column < fields.length; column++) {
      CellsBuilder cell = page.cell(column);
      switch (fields[column]) {
        case TIME, EPOCH_NS -> cell.add(time);
        case FILE -> cell.add(fileName);
        case LINE -> cell.add(line);
        case LEVEL -> {
          if (header.level != Level.NONE) {
            cell.add(header.level.name());
          }
        }
        case THREAD -> addUnlessEmpty(cell, header.threadStart, header.threadEnd);
        case LOGGER -> addUnlessEmpty(cell, header.loggerStart, header.loggerEnd);
        case MESSAGE -> text.addTo(cell, header.messageStart);
        case TEXT -> text.addTo(cell, text.start);
      }
    }
    page.endRow();
  }

  private void addUnlessEmpty(CellsBuilder cell, int start, int end) {
    if (end > start) {
      cell.add(text.bytes, start, end);
    }
  }
}
