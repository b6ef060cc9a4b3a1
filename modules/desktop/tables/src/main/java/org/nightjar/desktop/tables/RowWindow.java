package org.nightjar.desktop.tables;

import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.table.AbstractTableModel;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.Background;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.export.Spelling;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.View;

/** The rows on the screen, as a Swing table model. They are fetched off the event thread. */
final class RowWindow extends AbstractTableModel {
  private static final long serialVersionUID = 1;
  private static final int MARGIN_ROWS = 64;
  private static final int LONGEST_CELL = 400;

  private record Fetched(View view, int first, List<List<String>> rows) {}

  private final transient Background<Fetched> fetching;
  private final transient Supplier<ZoneId> zone;
  private transient List<Column> columns = List.of();
  private transient @Nullable View view;
  private transient @Nullable Fetched fetched;
  private int top;
  private int height;

  RowWindow(WorkspaceModel model) {
    this.zone = model.data()::zone;
    this.fetching = new Background<>(this::arrived, model::notice);
  }

  List<Column> columns() {
    return columns;
  }

  /** The view's row that is this model's row 0. */
  int top() {
    return top;
  }

  boolean hasRows() {
    return fetched != null && fetched.view == view;
  }

  void show(View newView, List<Column> newColumns) {
    view = newView;
    if (!newColumns.equals(columns)) {
      columns = newColumns;
      fetched = null;
      fetching.cancel();
      fireTableStructureChanged();
    }
  }

  void moveTo(int newTop, int newHeight) {
    top = newTop;
    height = newHeight;
    fireTableDataChanged();
    View shown = view;
    if (shown == null) {
      return;
    }
    int end = Math.min(shown.size(), top + height);
    if (fetched == null
        || fetched.view != shown
        || top < fetched.first
        || end > fetched.first + fetched.rows.size()) {
      int first = Math.max(0, top - MARGIN_ROWS);
      int count = Math.min(shown.size() - first, height + 2 * MARGIN_ROWS);
      List<Column> wanted = columns;
      fetching.request(
          cancellation -> new Fetched(shown, first, spell(shown.page(first, count, wanted))));
    }
  }

  private List<List<String>> spell(Page page) {
    Spelling spelling = Spelling.forPeople(zone.get());
    return IntStream.range(0, page.rows())
        .mapToObj(
            row ->
                IntStream.range(0, page.columns().size())
                    .mapToObj(column -> oneLine(spelling.cell(page, column, row)))
                    .toList())
        .toList();
  }

  private static String oneLine(String cell) {
    int lineEnd = cell.indexOf('\n');
    int end = Math.min(lineEnd < 0 ? cell.length() : lineEnd, LONGEST_CELL);
    return PlainText.escape(cell.substring(0, end).replace('\t', ' '))
        + (end < cell.length() ? " …" : "");
  }

  private void arrived(Fetched rows) {
    fetched = rows;
    fireTableDataChanged();
  }

  @Override
  public int getRowCount() {
    return view == null ? 0 : Math.max(0, Math.min(height, view.size() - top));
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnName(int column) {
    return columns.get(column).label();
  }

  /** Until new rows arrive the old ones stand in, which flickers less than blanks. */
  @Override
  public String getValueAt(int row, int column) {
    if (fetched == null || fetched.rows.isEmpty()) {
      return "";
    }
    int index = top + row - fetched.first;
    return index >= 0 && index < fetched.rows.size() ? fetched.rows.get(index).get(column) : "";
  }
}
