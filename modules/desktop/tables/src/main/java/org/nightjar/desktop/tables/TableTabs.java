package org.nightjar.desktop.tables;

import java.awt.BorderLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;

/** A tab for each table that has a source, with the front one's controls beside the tabs. */
final class TableTabs extends JTabbedPane {
  private static final long serialVersionUID = 1;

  private final transient WorkspaceModel workspace;
  private final transient List<TableKind> kinds;
  private final transient Map<TableKind, TablePane> panes = new HashMap<>();
  private final JPanel controls = new JPanel(new BorderLayout());

  TableTabs(WorkspaceModel workspace, List<TableKind> kinds) {
    this.workspace = workspace;
    this.kinds = kinds;
    setName("tables");
    putClientProperty("JTabbedPane.trailingComponent", controls);
    addChangeListener(event -> showControls());
    workspace.on(WorkspaceModel.Change.DATA, this::addNewTabs);
    for (int number = 1; number <= Math.min(kinds.size(), 9); number++) {
      int index = number - 1;
      registerKeyboardAction(
          event -> goTo(index), KeyStroke.getKeyStroke("ctrl " + number), WHEN_IN_FOCUSED_WINDOW);
    }
  }

  private void addNewTabs() {
    int index = 0;
    for (TableKind kind : kinds) {
      if (!panes.containsKey(kind) && kind.appliesTo(workspace.data())) {
        TablePane pane = new TablePane(workspace, kind, this);
        panes.put(kind, pane);
        insertTab(kind.title(), null, pane, null, index);
      }
      index += panes.containsKey(kind) ? 1 : 0;
    }
  }

  <T extends TableTab> Optional<T> tab(Class<T> type) {
    return panes.values().stream()
        .map(TablePane::tab)
        .filter(type::isInstance)
        .map(type::cast)
        .findAny();
  }

  private void showControls() {
    controls.removeAll();
    if (getSelectedComponent() instanceof TablePane front) {
      controls.add(front.controls(), BorderLayout.EAST);
      // While in the background they were outside the window, and missed any change of theme.
      SwingUtilities.updateComponentTreeUI(controls);
    }
  }

  private void goTo(int index) {
    if (index < getTabCount()) {
      ((TablePane) getComponentAt(index)).toFront();
    }
  }
}
