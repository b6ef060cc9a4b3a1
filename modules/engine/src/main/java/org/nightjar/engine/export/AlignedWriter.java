package org.nightjar.engine.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;

/** Aligned columns for people. Widths come from the first page and widen if later pages need it. */
final class AlignedWriter implements PageWriter {
  private static final int WIDEST_PADDING = 45;

  private final List<Column> columns;
  private final Spelling spelling;
  private final Writer out;
  private final int[] widths;
  private boolean headed;

  AlignedWriter(List<Column> columns, Spelling spelling, OutputStream out) {
    this.columns = columns;
    this.spelling = spelling;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.widths = columns.stream().mapToInt(column -> column.label().length()).toArray();
  }

  @Override
  public void write(Page page) throws IOException {
    String[][] rows = new String[page.rows()][widths.length];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < widths.length; column++) {
        String cell = spelling.cell(page, column, row);
        rows[row][column] =
            column == widths.length - 1 ? keepingLines(cell) : PlainText.escape(cell);
        widths[column] =
            Math.max(widths[column], Math.min(WIDEST_PADDING, rows[row][column].length()));
      }
    }
    head();
    for (String[] row : rows) {
      line(row);
    }
  }

  /** The last column may run over several lines, as a stack trace does. */
  private static String keepingLines(String cell) {
    if (cell.indexOf('\n') < 0) {
      return PlainText.escape(cell);
    }
    return cell.lines()
        .map(line -> PlainText.escape(line.replace("\t", "    ")))
        .collect(Collectors.joining("\n    "));
  }

  private void head() throws IOException {
    if (!headed) {
      headed = true;
      line(columns.stream().map(Column::label).toArray(String[]::new));
    }
  }

  private void line(String[] cells) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < cells.length; column++) {
      String padding = " ".repeat(Math.max(0, widths[column] - cells[column].length()));
      boolean right = columns.get(column).type().isNumber();
      line.append(right ? padding : cells[column])
          .append(right ? cells[column] : padding)
          .append("  ");
    }
    out.append(line.toString().stripTrailing()).append('\n');
  }

  @Override
  public void finish() throws IOException {
    head();
    out.flush();
  }
}
