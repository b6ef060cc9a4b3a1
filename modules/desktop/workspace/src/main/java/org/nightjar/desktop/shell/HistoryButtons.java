package org.nightjar.desktop.shell;

import java.awt.Insets;
import javax.swing.JButton;
import javax.swing.JComponent;
import org.nightjar.desktop.api.History;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.util.ImageUtilities;

/** Back and Forward, for the toolbar. */
final class HistoryButtons {
  private HistoryButtons() {}

  static JComponent of(WorkspaceModel model) {
    History history = History.of(model);
    JButton back = button("back", "Back (Alt+Left)", history::back);
    JButton forward = button("forward", "Forward (Alt+Right)", history::forward);
    Runnable update =
        () -> {
          back.setEnabled(history.canGoBack());
          forward.setEnabled(history.canGoForward());
        };
    history.onChange(update);
    update.run();
    return Widgets.row(0, back, forward);
  }

  private static JButton button(String name, String tip, Runnable action) {
    JButton button = Widgets.flatButton("", tip, action);
    button.setName(name);
    button.getAccessibleContext().setAccessibleName(tip);
    button.setIcon(
        ImageUtilities.loadImageIcon("org/nightjar/desktop/shell/" + name + ".svg", false));
    button.setMargin(new Insets(4, 5, 4, 5));
    return button;
  }
}
