package org.nightjar.desktop.tables;

import java.awt.Component;
import java.awt.FontMetrics;
import java.util.List;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.table.TableColumn;
import org.nightjar.engine.table.Column;

/** Gives each column the width that its values want, and the last one what is left. */
final class ColumnWidths {
  private static final int MARGINS = 14;
  private static final int LEAST_LAST = 160;

  private ColumnWidths() {}

  static void fit(JTable table, List<Column> columns) {
    FontMetrics metrics = table.getFontMetrics(table.getFont());
    int left = table.getParent().getWidth();
    for (int index = 0; index < table.getColumnCount(); index++) {
      TableColumn shown = table.getColumnModel().getColumn(index);
      Column column = columns.get(shown.getModelIndex());
      // Digits are wider than the punctuation and letters among them.
      int wanted =
          (int) (column.width() * metrics.charWidth('0') * (column.type().isNumber() ? 1 : 0.9));
      int width = Math.max(wanted, metrics.stringWidth(column.label())) + MARGINS;
      boolean fills = index == table.getColumnCount() - 1 && !column.type().isNumber();
      shown.setPreferredWidth(fills ? Math.max(left, LEAST_LAST) : width);
      shown.setHeaderRenderer(
          (owner, title, selected, focused, row, place) -> {
            Component heading =
                owner
                    .getTableHeader()
                    .getDefaultRenderer()
                    .getTableCellRendererComponent(owner, title, selected, focused, row, place);
            ((JLabel) heading).setHorizontalAlignment(CellLook.alignment(column));
            return heading;
          });
      left -= width;
    }
  }
}
