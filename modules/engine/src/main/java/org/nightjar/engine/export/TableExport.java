package org.nightjar.engine.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.unpack.ZstdLibrary;

/**
 * How rows with these columns are to be written.
 *
 * @param onTerminal makes even CSV, which otherwise keeps text as it is, escape control characters
 * @param lists the columns that are lists in Parquet, or null for those in which a row repeats
 */
public record TableExport(
    Format format,
    List<Column> columns,
    ZoneId zone,
    boolean onTerminal,
    @Nullable Set<String> lists) {

  public TableExport {
    if (format == Format.PARQUET) {
      checkForParquet(columns, onTerminal, lists);
    }
  }

  public TableExport(Format format, List<Column> columns, ZoneId zone) {
    this(format, columns, zone, /* onTerminal= */ false, null);
  }

  private static void checkForParquet(
      List<Column> columns, boolean onTerminal, @Nullable Set<String> lists) {
    if (onTerminal) {
      throw new UsageException("Parquet is not text; name a file with -o, or pipe it.");
    }
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw new UsageException(
            "Parquet holds each field once, but " + column.name() + " is given twice.");
      }
    }
    if (lists != null) {
      lists.forEach(name -> Column.named(name, columns));
    }
  }

  /** Writes all of the rows, and leaves the stream open. */
  public void write(Rows rows, OutputStream out) throws IOException {
    copy(rows, known -> writer(known, out));
  }

  /** Writes a file for each hour that has rows, named like {@code template}, and returns them. */
  public List<Path> writeByHour(Rows rows, Path template) throws IOException {
    try (HourFiles files = new HourFiles(template, columns)) {
      copy(rows, known -> files.writingWith(out -> writer(known, out)));
      return files.putInPlace();
    }
  }

  private interface Target {
    PageWriter open(Set<String> lists) throws IOException;
  }

  private void copy(Rows rows, Target target) throws IOException {
    if (format == Format.PARQUET) {
      ZstdLibrary.load();
    }
    if (format == Format.PARQUET && lists == null) {
      try (SpooledRows spooled = new SpooledRows(rows, columns)) {
        copy(spooled, target.open(spooled.repeating()));
      }
    } else {
      copy(rows, target.open(lists == null ? Set.of() : lists));
    }
  }

  private static void copy(Rows rows, PageWriter writer) throws IOException {
    for (Page page = rows.next(); page != null; page = rows.next()) {
      writer.write(page);
      // The next page may be long in coming, or fail.
      writer.flush();
    }
    writer.finish();
  }

  private PageWriter writer(Set<String> listed, OutputStream out) throws IOException {
    return switch (format) {
      case TABLE -> new AlignedWriter(columns, Spelling.forPeople(zone), out);
      case TSV -> new TsvWriter(Spelling.forMachines(zone), out);
      case CSV -> new CsvWriter(columns, Spelling.forMachines(zone), onTerminal, out);
      case JSONL -> new JsonLinesWriter(Spelling.forMachines(zone), out);
      case PARQUET -> new ParquetPages(columns, listed, out);
    };
  }
}
