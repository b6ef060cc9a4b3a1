package org.nightjar.engine.export;

import java.io.IOException;
import java.io.OutputStream;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.TextBuffer;

/** Tab-separated values without a header, one row per line. */
final class TsvWriter implements PageWriter {
  private final Spelling spelling;
  private final OutputStream out;
  private final TextBuffer lines = new TextBuffer();

  TsvWriter(Spelling spelling, OutputStream out) {
    this.spelling = spelling;
    this.out = out;
  }

  @Override
  public void write(Page page) throws IOException {
    lines.clear();
    for (int row = 0; row < page.rows(); row++) {
      for (int index = 0; index < page.columns().size(); index++) {
        Column column = page.columns().get(index);
        Cells cells = page.cells().get(index);
        if (index > 0) {
          lines.append('\t');
        }
        if (column.type() == Column.Type.TEXT && mayHoldControls(cells, row)) {
          lines.append(PlainText.escape(spelling.cell(page, index, row)));
        } else {
          spelling.appendCell(column, cells, row, lines);
        }
      }
      lines.append('\n');
    }
    out.write(lines.bytes(), 0, lines.length());
  }

  private static boolean mayHoldControls(Cells cells, int row) {
    byte[] text = cells.textBytes();
    int end = cells.textStart(cells.endValue(row));
    for (int i = cells.textStart(cells.firstValue(row)); i < end; i++) {
      if (text[i] < ' ' || text[i] == 0x7f) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
