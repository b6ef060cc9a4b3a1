package org.nightjar.desktop.record;

import java.awt.Dimension;
import java.awt.KeyboardFocusManager;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableColumn;
import org.nightjar.desktop.widgets.Widgets;

/** Rows to tick with a click or the space bar. A tick stays while its row is not shown. */
final class CheckTable<T> {
  /** The last column takes the room that is left. */
  record Column<T>(String title, int width, Function<T, String> text) {}

  private static final int BOX_WIDTH = 28;
  private static final int LONGEST_CELL = 300;

  private final List<Column<T>> columns;
  private final Runnable onChange;
  private final Set<T> ticked = new LinkedHashSet<>();
  private final Rows model = new Rows();
  private final JTable table;
  private List<T> rows = List.of();

  CheckTable(String name, List<Column<T>> columns, int visibleRows, Runnable onChange) {
    this.columns = columns;
    this.onChange = onChange;
    table = new JTable(model);
    table.setName(name);
    table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    table.setFillsViewportHeight(true);
    table.setDefaultRenderer(String.class, Widgets.plain(new DefaultTableCellRenderer()));
    table.setPreferredScrollableViewportSize(
        new Dimension(200, visibleRows * table.getRowHeight()));
    table.setAutoResizeMode(JTable.AUTO_RESIZE_LAST_COLUMN);
    table.getTableHeader().setReorderingAllowed(false);
    ((JLabel) table.getTableHeader().getDefaultRenderer()).setHorizontalAlignment(JLabel.LEADING);
    // Tab leaves the table, as in a form.
    table.setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    table.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
    for (int i = 0; i < columns.size(); i++) {
      TableColumn column = table.getColumnModel().getColumn(i);
      int width = i == 0 ? BOX_WIDTH : columns.get(i - 1).width();
      column.setMinWidth(width);
      column.setMaxWidth(width);
    }
    table.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            if (SwingUtilities.isLeftMouseButton(event)) {
              toggle(table.rowAtPoint(event.getPoint()));
            }
          }
        });
    Widgets.bind(table, "SPACE", () -> toggle(table.getSelectedRow()));
  }

  JTable table() {
    return table;
  }

  void show(List<T> shown) {
    rows = shown;
    model.fireTableDataChanged();
  }

  List<T> ticked() {
    return List.copyOf(ticked);
  }

  /** Gives it the focus, on its first row. */
  void enter() {
    if (!rows.isEmpty()) {
      table.setRowSelectionInterval(0, 0);
      table.requestFocusInWindow();
    }
  }

  private void toggle(int row) {
    if (row >= 0) {
      if (!ticked.remove(rows.get(row))) {
        ticked.add(rows.get(row));
      }
      model.fireTableRowsUpdated(row, row);
      onChange.run();
    }
  }

  private final class Rows extends AbstractTableModel {
    private static final long serialVersionUID = 1;

    @Override
    public int getRowCount() {
      return rows.size();
    }

    @Override
    public int getColumnCount() {
      return 1 + columns.size();
    }

    @Override
    public String getColumnName(int column) {
      return column == 0 ? "" : columns.get(column - 1).title();
    }

    @Override
    public Class<?> getColumnClass(int column) {
      return column == 0 ? Boolean.class : String.class;
    }

    @Override
    public Object getValueAt(int row, int column) {
      T item = rows.get(row);
      return column == 0
          ? (Object) ticked.contains(item)
          : Widgets.shortened(columns.get(column - 1).text().apply(item), LONGEST_CELL);
    }
  }
}
