package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import javax.swing.Action;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.windows.TopComponent;

/** A tab of the main window. Tabs are restored from their inputs, not by the platform. */
abstract class Tab extends TopComponent {
  private static final long serialVersionUID = 1;

  Tab() {
    setLayout(new BorderLayout());
  }

  void reveal() {
    open();
    requestActive();
  }

  abstract String windowTitle();

  final void updateWindowTitle() {
    if (isShowing()) {
      Widgets.mainWindow().setTitle(windowTitle());
    }
  }

  @Override
  protected void componentShowing() {
    Widgets.mainWindow().setTitle(windowTitle());
  }

  @Override
  public int getPersistenceType() {
    return PERSISTENCE_NEVER;
  }

  @Override
  public Action[] getActions() {
    return new Action[0];
  }
}
