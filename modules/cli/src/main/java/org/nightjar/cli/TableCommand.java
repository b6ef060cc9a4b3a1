package org.nightjar.cli;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.export.Format;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that print a table share: inputs, fields, counting and output. */
abstract class TableCommand implements Runnable {
  final Console console;

  @Option(
      names = {"-e", "--field"},
      paramLabel = "FIELD",
      description = "Print this field instead of the usual ones. Repeat it for more.")
  private List<String> fields = new ArrayList<>();

  @Option(names = "--count", description = "Print only the number of rows.")
  private boolean count;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin InputOptions input = new InputOptions();

  TableCommand(Console console) {
    this.console = console;
  }

  abstract Table table(Workspace workspace);

  Rows rows(Workspace workspace, Table table, TimeRange range, List<Column> columns) {
    return table.scan(range, columns);
  }

  boolean isEmptyAnswer(long rows) {
    return rows == 0;
  }

  boolean onlyCounts() {
    return count;
  }

  /** Whether each row goes to standard output as soon as it is known. */
  boolean printsAsItGoes() {
    return !count && output.file() == null && output.format() != Format.PARQUET;
  }

  @Override
  public void run() {
    try (Workspace workspace = input.open(console)) {
      Optional.ofNullable(output.file()).ifPresent(workspace::checkNotAnInput);
      Table table = table(workspace);
      TimeRange range = input.range(workspace);
      Format format = count ? Format.TSV : output.format();
      List<Column> columns =
          fields.isEmpty()
              ? format.defaultColumns(table)
              : fields.stream().map(table::column).toList();
      long found;
      if (count) {
        found = table.count(range);
        output.writeCount(found, console);
      } else {
        ZoneId zone = input.displayZone(workspace);
        try (CountedValues rows =
            new CountedValues(rows(workspace, table, range, columns), List.of())) {
          output.writeRows(rows, columns, zone, console);
          found = rows.count();
        }
      }
      if (isEmptyAnswer(found)) {
        input.warnIfRangeMisses(workspace, console);
      }
    }
  }
}
