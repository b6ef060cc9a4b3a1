package org.nightjar.engine.export;

import java.util.stream.Collectors;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.TextBuffer;

/**
 * A page as UTF-8 that cannot act on a terminal: a tab between cells and a newline after each row.
 * It is reused, and makes no object for a cell.
 */
final class SpelledPage {
  private final Spelling spelling;
  private final boolean keepingLastLines;
  private final TextBuffer text = new TextBuffer();
  private int[] ends = new int[0];

  /** The last column may keep its lines, as a stack trace should. */
  SpelledPage(Spelling spelling, boolean keepingLastLines) {
    this.spelling = spelling;
    this.keepingLastLines = keepingLastLines;
  }

  void spell(Page page) {
    Column[] columns = page.columns().toArray(new Column[0]);
    Cells[] cells = page.cells().toArray(new Cells[0]);
    boolean[] suspect = new boolean[columns.length];
    for (int column = 0; column < columns.length; column++) {
      suspect[column] =
          columns[column].type() == Column.Type.TEXT
              && mayHoldControls(cells[column], 0, page.rows());
    }
    if (ends.length < page.rows() * columns.length) {
      ends = new int[page.rows() * columns.length];
    }
    text.clear();
    for (int row = 0; row < page.rows(); row++) {
      spellRow(columns, cells, suspect, row);
    }
  }

  private void spellRow(Column[] columns, Cells[] cells, boolean[] suspect, int row) {
    for (int column = 0; column < columns.length; column++) {
      boolean last = column == columns.length - 1;
      if (suspect[column] && mayHoldControls(cells[column], row, row + 1)) {
        String cell = spelling.cell(columns[column], cells[column], row);
        text.append(last && keepingLastLines ? keepingLines(cell) : PlainText.escape(cell));
      } else {
        spelling.appendCell(columns[column], cells[column], row, text);
      }
      ends[row * columns.length + column] = text.length();
      text.append(last ? '\n' : '\t');
    }
  }

  private static boolean mayHoldControls(Cells cells, int firstRow, int endRow) {
    byte[] bytes = cells.textBytes();
    int end = cells.textStart(cells.firstValue(endRow));
    for (int i = cells.textStart(cells.firstValue(firstRow)); i < end; i++) {
      if ((bytes[i] & 0xff) < ' ' || PlainText.mayStartHighControl(bytes[i])) {
        return true;
      }
    }
    return false;
  }

  private static String keepingLines(String cell) {
    if (cell.indexOf('\n') < 0) {
      return PlainText.escape(cell);
    }
    return cell.lines()
        .map(line -> PlainText.escape(line.replace("\t", "    ")))
        .collect(Collectors.joining("\n    "));
  }

  byte[] bytes() {
    return text.bytes();
  }

  int length() {
    return text.length();
  }

  /** Cells are counted along each row in turn. */
  int start(int cell) {
    return cell == 0 ? 0 : ends[cell - 1] + 1;
  }

  int end(int cell) {
    return ends[cell];
  }
}
