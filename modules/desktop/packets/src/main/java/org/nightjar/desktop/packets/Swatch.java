package org.nightjar.desktop.packets;

import java.awt.Component;
import java.awt.Graphics;
import javax.swing.Icon;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.widgets.Widgets;

/** A sample of a row's colour, for menus. */
record Swatch(RowLook look) implements Icon {
  private static final int SIZE = 14;

  @Override
  public void paintIcon(Component owner, Graphics graphics, int x, int y) {
    graphics.setColor(look.background());
    graphics.fillRect(x, y, SIZE, SIZE);
    graphics.setColor(Widgets.theme().neutral());
    graphics.drawRect(x, y, SIZE - 1, SIZE - 1);
  }

  @Override
  public int getIconWidth() {
    return SIZE;
  }

  @Override
  public int getIconHeight() {
    return SIZE;
  }
}
