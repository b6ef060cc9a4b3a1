package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.KeyStroke;
import org.nightjar.desktop.api.Widgets;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** Captures an interface's packets with no more questions. */
@ActionID(category = "Nightjar", id = "org.nightjar.Capture")
@ActionRegistration(displayName = "Capture &Packets…")
@ActionReferences({
  @ActionReference(path = "Menu/NightjarFile", position = 1050),
  @ActionReference(path = "Shortcuts", name = "D-K")
})
public final class CaptureAction implements ActionListener {
  @Override
  public void actionPerformed(ActionEvent event) {
    JDialog dialog = new JDialog(Widgets.mainWindow(), "Capture Packets", true);
    dialog.setDefaultCloseOperation(JDialog.DISPOSE_ON_CLOSE);
    InterfacePicker picker = new InterfacePicker(dialog::dispose);
    JButton cancel = new JButton("Cancel");
    cancel.addActionListener(clicked -> dialog.dispose());
    JButton start = new JButton("Start Capturing");
    start.addActionListener(clicked -> picker.start());
    JPanel buttons = new JPanel(new BorderLayout());
    buttons.add(Widgets.row(0, cancel, Box.createHorizontalStrut(8), start), BorderLayout.EAST);
    JPanel content = new JPanel(new BorderLayout());
    content.setBorder(BorderFactory.createEmptyBorder(16, 16, 16, 16));
    content.add(picker, BorderLayout.CENTER);
    content.add(buttons, BorderLayout.SOUTH);
    dialog.setContentPane(content);
    dialog.getRootPane().setDefaultButton(start);
    dialog
        .getRootPane()
        .registerKeyboardAction(
            pressed -> dialog.dispose(),
            KeyStroke.getKeyStroke("ESCAPE"),
            JComponent.WHEN_IN_FOCUSED_WINDOW);
    dialog.setSize(480, 400);
    dialog.setLocationRelativeTo(dialog.getOwner());
    dialog.setVisible(true);
  }
}
