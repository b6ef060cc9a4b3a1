package org.nightjar.desktop.tables;

import java.util.ArrayList;
import java.util.List;
import javax.swing.table.AbstractTableModel;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.Background;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.export.Spelling;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.workspace.Workspace;

/** The rows on the screen, as a Swing table model. They are fetched off the event thread. */
final class RowWindow extends AbstractTableModel {
  private static final long serialVersionUID = 1;
  private static final int MARGIN_ROWS = 64;
  private static final int LONGEST_CELL = 400;
  private static final int DATE_CHARS = "2025-03-01 ".length();

  private record Fetched(View view, int first, List<List<String>> rows) {}

  private final transient Background<Fetched> fetching;
  private final transient Workspace data;
  private transient List<Column> columns = List.of();
  private transient @Nullable View view;
  private transient @Nullable Fetched fetched;
  private boolean withDates = true;
  private int top;
  private int height;

  RowWindow(WorkspaceModel model) {
    this.data = model.data();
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

  /** How many characters a column's values take. */
  int width(Column column) {
    return column.width() - (column.type().isTime() && !withDates ? DATE_CHARS : 0);
  }

  /** Tells whether the columns changed. */
  boolean show(View newView, List<Column> newColumns) {
    view = newView;
    // Within a single day the toolbar has the date, and the rows can do without it.
    boolean severalDays =
        data.extent()
            .filter(
                extent ->
                    !TimeText.date(extent.start(), data.zone())
                        .equals(TimeText.date(extent.end(), data.zone())))
            .isPresent();
    if (newColumns.equals(columns) && severalDays == withDates) {
      return false;
    }
    columns = newColumns;
    withDates = severalDays;
    fetched = null;
    fetching.cancel();
    fireTableStructureChanged();
    return true;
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
      String impliedDate =
          withDates
              ? ""
              : data.extent()
                  .map(extent -> TimeText.date(extent.start(), data.zone()) + " ")
                  .orElse("");
      fetching.request(
          cancellation ->
              new Fetched(shown, first, spell(shown.page(first, count, wanted), impliedDate)));
    }
  }

  private List<List<String>> spell(Page page, String impliedDate) {
    Spelling spelling = Spelling.forPeople(data.zone());
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < page.rows(); row++) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < page.columns().size(); column++) {
        String cell = spelling.cell(page, column, row);
        boolean dateImplied =
            page.columns().get(column).type().isTime() && cell.startsWith(impliedDate);
        cells.add(dateImplied ? cell.substring(impliedDate.length()) : oneLine(cell));
      }
      rows.add(cells);
    }
    return rows;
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
