package org.nightjar.desktop.tables;

import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.function.BiConsumer;
import javax.swing.JComponent;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.JTable;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.table.Column;

/** The menus of a grid's cells and headings, and its double click. */
final class GridMenus {
  private final JTable table;
  private final RowWindow window;
  private final TableTab tab;
  private final Links links;
  private final Runnable copyRows;

  private GridMenus(JTable table, RowWindow window, TableTab tab, Links links, Runnable copyRows) {
    this.table = table;
    this.window = window;
    this.tab = tab;
    this.links = links;
    this.copyRows = copyRows;
  }

  static void install(
      JTable table, RowWindow window, TableTab tab, Links links, Runnable copyRows) {
    GridMenus menus = new GridMenus(table, window, tab, links, copyRows);
    menus.onPopup(table, menus::showRowMenu);
    menus.onPopup(table.getTableHeader(), menus::showHeadingMenu);
    table.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            int row = table.rowAtPoint(event.getPoint());
            if (row >= 0 && event.getClickCount() == 2 && SwingUtilities.isLeftMouseButton(event)) {
              window.row(row).ifPresent(tab::activate);
            }
          }
        });
  }

  private void onPopup(JComponent component, BiConsumer<MouseEvent, Column> show) {
    component.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            int column = table.columnAtPoint(event.getPoint());
            if (event.isPopupTrigger() && column >= 0) {
              show.accept(event, window.columns().get(table.convertColumnIndexToModel(column)));
            }
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            mousePressed(event);
          }
        });
  }

  private void showRowMenu(MouseEvent event, Column column) {
    int onScreen = table.rowAtPoint(event.getPoint());
    Row row = onScreen < 0 ? null : window.row(onScreen).orElse(null);
    if (row == null) {
      return;
    }
    if (!table.isCellSelected(onScreen, 0)) {
      table.changeSelection(onScreen, 0, /* toggle= */ false, /* extend= */ false);
    }
    table.requestFocusInWindow();
    JPopupMenu menu = new JPopupMenu();
    tab.links(row).forEach(link -> links.offer(menu, link));
    if (menu.getComponentCount() > 0) {
      menu.addSeparator();
    }
    int before = menu.getComponentCount();
    tab.fillRowMenu(menu, row, column);
    if (menu.getComponentCount() > before) {
      menu.addSeparator();
    }
    menu.add(
        Widgets.menuItem("Copy " + column.label(), () -> Widgets.copy(row.text(column.name()))));
    JMenuItem rows = menu.add(Widgets.menuItem("Copy Rows", copyRows));
    rows.setAccelerator(KeyStroke.getKeyStroke("ctrl C"));
    menu.show(table, event.getX(), event.getY());
  }

  private void showHeadingMenu(MouseEvent event, Column column) {
    JPopupMenu menu = new JPopupMenu();
    tab.fillHeadingMenu(menu, column);
    if (menu.getComponentCount() > 0) {
      menu.show(event.getComponent(), event.getX(), event.getY());
    }
  }
}
