package org.nightjar.engine.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;

/** The formats that every table can be written in. */
public enum Format {
  TABLE,
  TSV,
  CSV,
  JSONL;

  /** The format that a file's ending names, if any. */
  public static Optional<Format> forFile(Path file) {
    String name = file.toString().toUpperCase(Locale.ROOT);
    return Arrays.stream(values()).filter(format -> name.endsWith("." + format)).findAny();
  }

  public List<Column> defaultColumns(Table table) {
    return this == TABLE ? table.shownColumns() : table.exportedColumns();
  }

  /** Writes all of {@code rows}, which have these columns. */
  public void write(Rows rows, List<Column> columns, ZoneId zone, OutputStream out)
      throws IOException {
    write(rows, columns, zone, /* onTerminal= */ false, out);
  }

  /** On a terminal even CSV, which otherwise keeps text as it is, escapes control characters. */
  public void write(
      Rows rows, List<Column> columns, ZoneId zone, boolean onTerminal, OutputStream out)
      throws IOException {
    PageWriter writer =
        switch (this) {
          case TABLE -> new AlignedWriter(columns, Spelling.forPeople(zone), out);
          case TSV -> new TsvWriter(Spelling.forMachines(zone), out);
          case CSV -> new CsvWriter(columns, Spelling.forMachines(zone), onTerminal, out);
          case JSONL -> new JsonLinesWriter(Spelling.forMachines(zone), out);
        };
    for (Page page = rows.next(); page != null; page = rows.next()) {
      writer.write(page);
      // The next page may be long in coming, or fail.
      writer.flush();
    }
    writer.flush();
  }
}
