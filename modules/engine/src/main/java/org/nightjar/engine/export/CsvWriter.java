package org.nightjar.engine.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;

/** CSV with a header, in which no text can be taken for a spreadsheet formula. */
final class CsvWriter implements PageWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final Spelling spelling;
  private final boolean onTerminal;
  private final OutputStream out;
  // The printer appends a character at a time, which a Writer would lock for.
  private final StringBuilder lines = new StringBuilder();
  private final CSVPrinter printer;

  CsvWriter(List<Column> columns, Spelling spelling, boolean onTerminal, OutputStream out)
      throws IOException {
    this.onTerminal = onTerminal;
    this.spelling = spelling;
    this.out = out;
    CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    this.printer = new CSVPrinter(lines, format);
    printer.printRecord(columns.stream().map(Column::name).toList());
  }

  @Override
  public void write(Page page) throws IOException {
    for (int row = 0; row < page.rows(); row++) {
      for (int column = 0; column < page.columns().size(); column++) {
        String cell = spelling.cell(page, column, row);
        boolean isText = page.columns().get(column).type() == Column.Type.TEXT;
        String inert = isText && looksLikeFormula(cell) ? "'" + cell : cell;
        printer.print(onTerminal ? PlainText.escape(inert) : inert);
      }
      printer.println();
    }
  }

  private static boolean looksLikeFormula(String cell) {
    return !cell.isEmpty() && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0;
  }

  @Override
  public void flush() throws IOException {
    out.write(lines.toString().getBytes(UTF_8));
    lines.setLength(0);
    out.flush();
  }
}
