package org.nightjar.engine.packets;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.export.Spelling;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;

/**
 * pcapng can date a packet beyond what a long of nanoseconds holds. The core spells such a time in
 * a field of its own, from where it is put into {@code frame.time_epoch}.
 */
final class OutOfRangeTimes {
  private static final String EPOCH = "frame.time_epoch";
  private static final Column FAR = Column.of("frame.time_out_of_range", "", Column.Type.TEXT, 0);

  private OutOfRangeTimes() {}

  /** The columns to ask the core for. */
  static List<Column> asked(List<Column> wanted) {
    List<Column> asked = new ArrayList<>(wanted);
    if (wanted.stream().anyMatch(column -> column.name().equals(EPOCH))) {
      asked.add(FAR);
    }
    return asked;
  }

  /** The first rows of a page of {@link #asked} columns, with the wanted ones. */
  static Page merged(Page page, List<Column> wanted, int rows) {
    List<Column> columns = new ArrayList<>(wanted);
    List<Cells> cells = new ArrayList<>(page.cells().subList(0, wanted.size()));
    if (page.cells().size() > wanted.size()
        && page.cells().get(wanted.size()).firstValue(rows) > 0) {
      for (int column = 0; column < wanted.size(); column++) {
        if (wanted.get(column).name().equals(EPOCH)) {
          columns.set(column, Column.of(EPOCH, wanted.get(column).label(), Column.Type.TEXT, 0));
          cells.set(column, asText(page, column, rows));
        }
      }
    }
    return new Page(columns, cells, rows);
  }

  private static Cells asText(Page page, int epoch, int rows) {
    Spelling spelling = Spelling.forMachines(ZoneOffset.UTC);
    PageBuilder text = new PageBuilder(List.of(FAR));
    for (int row = 0; row < rows; row++) {
      String time =
          spelling.cell(page, epoch, row) + spelling.cell(page, page.cells().size() - 1, row);
      if (!time.isEmpty()) {
        text.cell(0).add(time);
      }
      text.endRow();
    }
    return text.build().cells().get(0);
  }
}
