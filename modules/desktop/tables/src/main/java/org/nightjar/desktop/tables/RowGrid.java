package org.nightjar.desktop.tables;

import java.awt.BorderLayout;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.KeyboardFocusManager;
import java.awt.RenderingHints;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import javax.swing.JPanel;
import javax.swing.JScrollBar;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.KeyStroke;
import javax.swing.ScrollPaneConstants;
import javax.swing.SwingUtilities;
import javax.swing.table.TableColumn;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.View;

/**
 * Shows a view of any size. The Swing table holds only the rows on the screen, and scrolling and
 * selecting go by row number, since pixel heights overflow near 100 million rows.
 */
final class RowGrid extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int WHEEL_ROWS = 3;

  private final transient WorkspaceModel model;
  private final transient TableTab tab;
  private final transient Runnable onMove;
  private final RowWindow window;
  private final JTable table;
  private final JScrollPane viewport;
  private final JScrollBar bar = new JScrollBar(JScrollBar.VERTICAL, 0, 0, 0, 0);
  private transient @Nullable View view;
  private int anchor;
  private int current;
  private double wheelRest;

  /** {@code onMove} runs when the user goes to a row. */
  RowGrid(WorkspaceModel model, TableTab tab, Runnable onMove) {
    super(new BorderLayout());
    this.model = model;
    this.tab = tab;
    this.onMove = onMove;
    this.window = new RowWindow(model);
    this.table = new WindowTable();
    table.setDefaultRenderer(Object.class, new CellLook(window, tab));
    table.setFillsViewportHeight(true);
    table.setAutoscrolls(false);
    table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
    Widgets.styled(
        table,
        "showHorizontalLines: false; showVerticalLines: false; intercellSpacing: 0,0; cellMargins: 2,6,2,6");
    Widgets.styled(table.getTableHeader(), "cellMargins: 2,6,2,6");
    viewport = Widgets.scrolling(table);
    viewport.setVerticalScrollBarPolicy(ScrollPaneConstants.VERTICAL_SCROLLBAR_NEVER);
    viewport.setWheelScrollingEnabled(false);
    viewport.addMouseWheelListener(this::turnWheel);
    ColumnSqueeze squeeze = new ColumnSqueeze(table, window);
    window.addTableModelListener(event -> SwingUtilities.invokeLater(squeeze::apply));
    viewport
        .getViewport()
        .addComponentListener(
            new ComponentAdapter() {
              @Override
              public void componentResized(ComponentEvent event) {
                squeeze.apply();
                ColumnWidths.stretchLast(table, window);
                boolean atEnd =
                    bar.getValue() > 0 && bar.getValue() + bar.getVisibleAmount() >= rows();
                scrollTo(atEnd ? rows() : bar.getValue());
              }
            });
    bar.addAdjustmentListener(event -> window.moveTo(bar.getValue(), wholeRows() + 1));
    add(viewport, BorderLayout.CENTER);
    add(bar, BorderLayout.EAST);
    window.onFirstRows(
        () -> {
          ColumnWidths.fitToRows(table, window);
          squeeze.start();
        });
    bindKeys();
    GridMenus.install(table, window, tab, Links.of(model), this::copy);
  }

  JTable table() {
    return table;
  }

  /** Hears of the current row whenever it is on the screen and may have changed. */
  void onCurrentRow(Consumer<Optional<Row>> listener) {
    window.addTableModelListener(
        event -> {
          Optional<Row> row = window.row(current - window.top());
          if (row.isPresent() || rows() == 0) {
            listener.accept(row);
          }
        });
  }

  void onHeadingClicked(Consumer<Column> listener) {
    table
        .getTableHeader()
        .addMouseListener(
            new MouseAdapter() {
              @Override
              public void mouseClicked(MouseEvent event) {
                int column = table.columnAtPoint(event.getPoint());
                if (column >= 0 && SwingUtilities.isLeftMouseButton(event)) {
                  listener.accept(window.columns().get(table.convertColumnIndexToModel(column)));
                }
              }
            });
  }

  void markSorted(@Nullable Column sorted, boolean descending) {
    for (TableColumn shown : Collections.list(table.getColumnModel().getColumns())) {
      Column column = window.columns().get(shown.getModelIndex());
      shown.setHeaderValue(
          column.label() + (!column.equals(sorted) ? "" : descending ? " ▾" : " ▴"));
    }
    table.getTableHeader().repaint();
  }

  /**
   * Shows other content.
   *
   * @param grown whether it has the rows it had before, so that the user's place is kept
   * @param currentRow where the current row now is, if that is known
   */
  void show(GridContent content, boolean grown, OptionalInt currentRow) {
    View newView = content.view();
    boolean keepsPlace = grown && rows() > 0 && current < newView.size();
    boolean follows =
        keepsPlace
            && (model.isLive() || model.isFollowing())
            && bar.getValue() + bar.getVisibleAmount() >= rows()
            && newView.size() > rows();
    int moved = currentRow.orElse(keepsPlace ? current : 0) - current;
    int top = bar.getValue() + moved;
    view = newView;
    if (window.show(content)) {
      ColumnWidths.fit(table, window);
    }
    current += moved;
    anchor = keepsPlace ? Math.max(0, Math.min(anchor + moved, rows() - 1)) : current;
    scrollTo(follows ? rows() : keepsPlace || currentRow.isPresent() ? top : 0);
    if (!keepsPlace) {
      reveal();
    }
  }

  Optional<TableHost.Place> place() {
    return view == null || rows() == 0
        ? Optional.empty()
        : Optional.of(
            new TableHost.Place(
                view, current, Math.min(anchor, current), Math.abs(anchor - current) + 1));
  }

  /** Goes to a row and puts it in the middle, so that what led up to it shows too. */
  void jumpTo(int row) {
    current = Math.max(0, Math.min(row, rows() - 1));
    centre();
    goTo(current, false);
  }

  /** Brings the current row to the middle, unless it is on the screen. */
  private void reveal() {
    if (current < bar.getValue() || current >= bar.getValue() + wholeRows()) {
      centre();
    }
  }

  private void centre() {
    scrollTo(current - wholeRows() / 2);
  }

  void scrollToEnd() {
    scrollTo(rows());
  }

  private int rows() {
    return view == null ? 0 : view.size();
  }

  private int wholeRows() {
    return Math.max(1, viewport.getViewport().getHeight() / table.getRowHeight());
  }

  private void scrollTo(int top) {
    int extent = Math.min(wholeRows(), rows());
    bar.setValues(Math.max(0, Math.min(top, rows() - extent)), extent, 0, rows());
    bar.setBlockIncrement(wholeRows());
    window.moveTo(bar.getValue(), wholeRows() + 1);
  }

  private void turnWheel(MouseWheelEvent event) {
    if (event.isShiftDown()) {
      JScrollBar across = viewport.getHorizontalScrollBar();
      across.setValue(across.getValue() + event.getUnitsToScroll() * table.getRowHeight());
      return;
    }
    wheelRest += event.getPreciseWheelRotation() * WHEEL_ROWS;
    scrollTo(bar.getValue() + (int) wheelRest);
    wheelRest -= (int) wheelRest;
  }

  private void goTo(int row, boolean extend) {
    if (view == null || rows() == 0) {
      return;
    }
    current = Math.max(0, Math.min(row, rows() - 1));
    anchor = extend ? anchor : current;
    scrollTo(Math.max(current - wholeRows() + 1, Math.min(bar.getValue(), current)));
    onMove.run();
  }

  private void bindKeys() {
    Map<String, IntSupplier> moves =
        Map.of(
            "UP", () -> current - 1,
            "DOWN", () -> current + 1,
            "PAGE_UP", () -> current - wholeRows(),
            "PAGE_DOWN", () -> current + wholeRows(),
            "HOME", () -> 0,
            "END", this::rows,
            "ctrl HOME", () -> 0,
            "ctrl END", this::rows);
    moves.forEach(
        (key, row) -> {
          Widgets.bind(table, key, () -> goTo(row.getAsInt(), false));
          Widgets.bind(table, "shift " + key, () -> goTo(row.getAsInt(), true));
        });
    Widgets.bind(
        table,
        "ctrl A",
        () -> {
          anchor = 0;
          current = Math.max(0, rows() - 1);
          table.repaint();
        });
    Widgets.bind(table, "ENTER", () -> window.row(current - window.top()).ifPresent(tab::activate));
    Widgets.bind(table, "ctrl C", this::copy);
    Widgets.bind(table, "ESCAPE", () -> model.select(null));
    // No cell is edited, and a tab may have a use for the key that would start it.
    table.getInputMap(WHEN_ANCESTOR_OF_FOCUSED_COMPONENT).put(KeyStroke.getKeyStroke("F2"), "none");
    // Tab leaves the grid, instead of walking through its cells.
    table.setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    table.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
  }

  private void copy() {
    copy(window.columns());
  }

  void copy(List<Column> columns) {
    place()
        .ifPresent(
            place ->
                RowCopy.toClipboard(model, place.view(), columns, place.first(), place.count()));
  }

  private final class WindowTable extends JTable {
    private static final long serialVersionUID = 1;

    WindowTable() {
      super(window);
    }

    @Override
    public void changeSelection(int row, int column, boolean toggle, boolean extend) {
      goTo(window.top() + row, extend);
    }

    @Override
    public boolean isCellSelected(int row, int column) {
      return window.top() + row >= Math.min(anchor, current)
          && window.top() + row <= Math.max(anchor, current);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
      super.paintComponent(graphics);
      if (window.hasRows() && (rows() > 0 || !model.isLoading())) {
        model.rowsPainted();
        if (rows() == 0) {
          paintEmptiness((Graphics2D) graphics);
        }
      }
    }

    private void paintEmptiness(Graphics2D graphics) {
      String usual =
          view != null && view.total() > 0
              ? view.progress() < 1 ? "No rows match so far." : "No rows match."
              : model.isLive() ? "No rows yet." : "No rows.";
      String text = tab.whyEmpty().orElse(usual);
      graphics.setRenderingHint(
          RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
      graphics.setColor(Widgets.theme().faintText());
      graphics.drawString(
          text, (getWidth() - graphics.getFontMetrics().stringWidth(text)) / 2, 2 * getRowHeight());
    }
  }
}
