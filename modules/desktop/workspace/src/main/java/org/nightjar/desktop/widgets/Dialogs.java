package org.nightjar.desktop.widgets;

import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.KeyStroke;

/** Dialogs with a button that accepts and one that cancels. */
public final class Dialogs {
  private Dialogs() {}

  /**
   * Asks in a dialog that starts with the focus on {@code first}, and tells whether it was
   * accepted.
   */
  public static boolean ask(String title, Object content, JComponent first, JButton accept) {
    JOptionPane pane =
        new JOptionPane(
            content,
            JOptionPane.PLAIN_MESSAGE,
            JOptionPane.DEFAULT_OPTION,
            null,
            new Object[] {accept, "Cancel"},
            accept) {
          @Override
          public void selectInitialValue() {
            super.selectInitialValue();
            first.requestFocusInWindow();
          }
        };
    accept.addActionListener(event -> pane.setValue(accept));
    JDialog window = pane.createDialog(Widgets.mainWindow(), title);
    window.setResizable(true);
    window.setVisible(true);
    window.dispose();
    return accept.equals(pane.getValue());
  }

  /** The row of buttons for a dialog of one's own, ordered as in {@link #ask}, with their keys. */
  public static JPanel answers(JDialog dialog, JButton accept) {
    JButton cancel = new JButton("Cancel");
    cancel.addActionListener(event -> dialog.dispose());
    dialog.setDefaultCloseOperation(JDialog.DISPOSE_ON_CLOSE);
    dialog.getRootPane().setDefaultButton(accept);
    dialog
        .getRootPane()
        .registerKeyboardAction(
            event -> dialog.dispose(),
            KeyStroke.getKeyStroke("ESCAPE"),
            JComponent.WHEN_IN_FOCUSED_WINDOW);
    return Widgets.row(0, accept, Box.createHorizontalStrut(8), cancel);
  }
}
