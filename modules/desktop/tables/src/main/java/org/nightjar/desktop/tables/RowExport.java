package org.nightjar.desktop.tables;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.nightjar.desktop.api.Export;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.engine.export.Format;
import org.nightjar.engine.export.OutputFile;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.time.TimeRange;

/** Writes the rows that a table now shows to a file. */
final class RowExport {
  private RowExport() {}

  static void start(WorkspaceModel model, String title, Table table) {
    TimeRange range = model.selection().orElse(TimeRange.ALL);
    ZoneId zone = model.displayZone();
    FileDialogs.chooseOutput(
            "Export Rows", title.toLowerCase(Locale.ROOT), "csv", "tsv", "jsonl", "parquet")
        .ifPresent(
            file ->
                Export.start(
                    model, "Rows", file, export -> write(table, range, zone, file, export)));
  }

  private static void write(Table table, TimeRange range, ZoneId zone, Path file, Export export) {
    List<Column> columns = table.exportedColumns();
    try (Rows rows = table.scan(range, columns)) {
      Rows counted =
          () -> {
            Page page = rows.next();
            export.advance(page == null ? 0 : page.rows());
            return page;
          };
      OutputFile.write(
          file,
          export,
          out -> Format.forFile(file).orElseThrow().write(counted, columns, zone, out));
    }
  }
}
