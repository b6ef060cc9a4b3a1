package org.nightjar.desktop.tables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.table.AbstractTableModel;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Marker;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.export.Spelling;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Mark;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.time.TimeText;

/** The rows on the screen, as a Swing table model. They are fetched off the event thread. */
final class RowWindow extends AbstractTableModel {
  private static final long serialVersionUID = 1;
  private static final int MARGIN_ROWS = 64;
  private static final int LONGEST_CELL = 400;
  private static final int DATE_CHARS = "2025-03-01 ".length();

  /** A cell as it is drawn. */
  record Cell(String text, List<Mark> marks) {
    static final Cell EMPTY = new Cell("", List.of());
  }

  private record Fetched(
      GridContent content, int first, List<Row> rows, List<List<Cell>> byColumn) {}

  private final transient Background<Fetched> fetching;
  private final transient WorkspaceModel model;
  private transient List<Column> columns = List.of();
  private transient @Nullable GridContent content;
  private transient @Nullable Fetched fetched;
  private boolean withDates = true;
  private transient Runnable onFirstRows = () -> {};
  private boolean measured;
  private int top;
  private int height;

  RowWindow(WorkspaceModel model) {
    this.model = model;
    this.fetching = new Background<>(this::arrived, model::notice);
  }

  /** Runs when rows first arrive for a new set of columns. */
  void onFirstRows(Runnable listener) {
    onFirstRows = listener;
  }

  /** A column's texts in and around the screen. */
  Stream<String> texts(int column) {
    return fetched == null ? Stream.empty() : fetched.byColumn.get(column).stream().map(Cell::text);
  }

  List<Column> columns() {
    return columns;
  }

  /** The view's row that is this model's row 0. */
  int top() {
    return top;
  }

  boolean hasRows() {
    return fetched != null && fetched.content.equals(content);
  }

  /** How many characters a column's values take. */
  int width(Column column) {
    return column.width() - (column.type().isTime() && !withDates ? DATE_CHARS : 0);
  }

  /** Tells whether the columns changed. */
  boolean show(GridContent newContent) {
    content = newContent;
    List<Column> newColumns = newContent.columns();
    // Within a single day the toolbar has the date, and the rows can do without it.
    boolean severalDays =
        model
            .data()
            .extent()
            .filter(
                extent ->
                    !TimeText.date(extent.start(), model.displayZone())
                        .equals(TimeText.date(extent.end(), model.displayZone())))
            .isPresent();
    if (newColumns.equals(columns) && severalDays == withDates) {
      return false;
    }
    columns = newColumns;
    withDates = severalDays;
    fetched = null;
    measured = false;
    fetching.cancel();
    fireTableStructureChanged();
    return true;
  }

  void moveTo(int newTop, int newHeight) {
    top = newTop;
    height = newHeight;
    fireTableDataChanged();
    GridContent shown = content;
    if (shown == null) {
      return;
    }
    int end = Math.min(shown.view().size(), top + height);
    if (fetched == null
        || !fetched.content.equals(shown)
        || top < fetched.first
        || end > fetched.first + fetched.rows.size()) {
      int first = Math.max(0, top - MARGIN_ROWS);
      int count = Math.min(shown.view().size() - first, height + 2 * MARGIN_ROWS);
      String impliedDate =
          withDates
              ? ""
              : model
                  .data()
                  .extent()
                  .map(extent -> TimeText.date(extent.start(), model.displayZone()) + " ")
                  .orElse("");
      Spelling spelling = Spelling.forPeople(model.displayZone());
      fetching.request(cancellation -> fetch(shown, first, count, spelling, impliedDate));
    }
  }

  private Fetched fetch(
      GridContent shown, int first, int count, Spelling spelling, String impliedDate) {
    List<Column> wanted =
        Stream.concat(shown.columns().stream(), shown.hiddenColumns().stream()).distinct().toList();
    Page page = shown.view().page(first, count, wanted);
    long[] ids = shown.view().ids(first, count);
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < page.rows(); row++) {
      Map<String, String> cells = new HashMap<>();
      for (int column = 0; column < wanted.size(); column++) {
        cells.putIfAbsent(wanted.get(column).name(), spelling.cell(page, column, row));
      }
      rows.add(new Row(shown.view(), first + row, ids[row], cells));
    }
    return new Fetched(
        shown,
        first,
        rows,
        shown.columns().stream()
            .map(column -> cells(rows, column, shown.marker(), impliedDate))
            .toList());
  }

  private static List<Cell> cells(
      List<Row> rows, Column column, Marker marker, String impliedDate) {
    List<String> texts =
        rows.stream()
            .map(row -> row.text(column.name()))
            .map(
                text ->
                    column.type().isTime() && text.startsWith(impliedDate)
                        ? text.substring(impliedDate.length())
                        : oneLine(text))
            .toList();
    List<List<Mark>> marks = marker.marks(column, texts);
    return IntStream.range(0, texts.size())
        .mapToObj(row -> new Cell(texts.get(row), marks.get(row)))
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
    if (!measured && !rows.rows.isEmpty()) {
      measured = true;
      onFirstRows.run();
    }
    fireTableDataChanged();
  }

  @Override
  public int getRowCount() {
    return content == null ? 0 : Math.max(0, Math.min(height, content.view().size() - top));
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnName(int column) {
    return columns.get(column).label();
  }

  @Override
  public String getValueAt(int row, int column) {
    return cell(row, column).text();
  }

  /** Until new rows arrive the old ones stand in, which flickers less than blanks. */
  Cell cell(int row, int column) {
    return fetched != null && holds(fetched, row)
        ? fetched.byColumn.get(column).get(top + row - fetched.first)
        : Cell.EMPTY;
  }

  Optional<Row> row(int row) {
    return fetched != null && holds(fetched, row)
        ? Optional.of(fetched.rows.get(top + row - fetched.first))
        : Optional.empty();
  }

  private boolean holds(Fetched some, int row) {
    return top + row >= some.first && top + row < some.first + some.rows.size();
  }
}
