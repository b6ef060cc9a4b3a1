package org.nightjar.desktop.tables;

import java.awt.Color;
import java.awt.Component;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.table.Column;

/** Draws a cell as plain text: numbers to the right, and log records in their level's colour. */
final class CellLook extends DefaultTableCellRenderer {
  private static final long serialVersionUID = 1;

  private final RowWindow rows;

  CellLook(RowWindow rows) {
    this.rows = rows;
    Widgets.plain(this);
  }

  static int alignment(Column column) {
    return column.type().isNumber() ? RIGHT : LEFT;
  }

  @Override
  public Component getTableCellRendererComponent(
      JTable table, Object value, boolean selected, boolean focused, int row, int column) {
    setForeground(levelColor(row));
    super.getTableCellRendererComponent(table, value, selected, false, row, column);
    setHorizontalAlignment(alignment(rows.columns().get(table.convertColumnIndexToModel(column))));
    return this;
  }

  private @Nullable Color levelColor(int row) {
    int column = rows.columns().stream().map(Column::name).toList().indexOf("level");
    Theme theme = Widgets.theme();
    return switch (column < 0 ? "" : rows.getValueAt(row, column)) {
      case "FATAL" -> theme.level(Level.FATAL);
      case "ERROR" -> Theme.mix(theme.level(Level.ERROR), theme.text(), theme.isDark() ? 0.35 : 0);
      case "WARN" -> Theme.mix(theme.level(Level.WARN), theme.text(), 0.3);
      case "DEBUG", "TRACE" -> theme.faintText();
      default -> null;
    };
  }
}
