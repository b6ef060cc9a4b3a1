package org.nightjar.desktop.tables;

import java.awt.Component;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.util.List;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Mark;

/** Draws a cell as plain text, in its row's colours and with its marks. Numbers go to the right. */
final class CellLook extends DefaultTableCellRenderer {
  private static final long serialVersionUID = 1;

  private final RowWindow rows;
  private final transient TableTab tab;
  private transient List<Mark> marks = List.of();
  private boolean struckOut;

  CellLook(RowWindow rows, TableTab tab) {
    this.rows = rows;
    this.tab = tab;
    Widgets.plain(this);
  }

  static int alignment(Column column) {
    return column.type().isNumber() ? RIGHT : LEFT;
  }

  @Override
  public Component getTableCellRendererComponent(
      JTable table, Object value, boolean selected, boolean focused, int row, int column) {
    RowLook look = rows.row(row).map(tab::look).orElse(RowLook.PLAIN);
    setForeground(look.text());
    setBackground(look.background());
    super.getTableCellRendererComponent(table, value, selected, false, row, column);
    int index = table.convertColumnIndexToModel(column);
    setHorizontalAlignment(alignment(rows.columns().get(index)));
    struckOut = look.struckOut();
    marks = rows.cell(row, index).marks();
    return this;
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    graphics.setColor(getBackground());
    graphics.fillRect(0, 0, getWidth(), getHeight());
    if (!marks.isEmpty() || struckOut) {
      decorate(graphics);
    }
    super.paintComponent(graphics);
  }

  /** It fills its own background, so that marks can go between that and the text. */
  @Override
  public boolean isOpaque() {
    return false;
  }

  private void decorate(Graphics graphics) {
    String text = getText();
    FontMetrics metrics = getFontMetrics(getFont());
    int width = metrics.stringWidth(text);
    int left =
        getHorizontalAlignment() == RIGHT
            ? getWidth() - getInsets().right - width
            : getInsets().left;
    if (struckOut) {
      graphics.setColor(getForeground());
      graphics.fillRect(left, getHeight() / 2 + 1, width, 1);
    }
    graphics.setColor(Widgets.markColor());
    for (Mark mark : marks) {
      int start = metrics.stringWidth(text.substring(0, mark.start()));
      int end = metrics.stringWidth(text.substring(0, mark.end()));
      graphics.fillRoundRect(left + start - 1, 1, end - start + 2, getHeight() - 2, 4, 4);
    }
  }
}
