package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JPanel;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.Widgets;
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

    InterfacePicker picker = new InterfacePicker(dialog::dispose);

    JButton start = new JButton("Start Capturing");
    start.addActionListener(clicked -> picker.start());
    JPanel buttons = new JPanel(new BorderLayout());
    buttons.add(Dialogs.answers(dialog, start), BorderLayout.EAST);
    JPanel content = new JPanel(new BorderLayout());
    content.setBorder(BorderFactory.createEmptyBorder(16, 16, 16, 16));
    content.add(picker, BorderLayout.CENTER);
    content.add(buttons, BorderLayout.SOUTH);
    dialog.setContentPane(content);

    dialog.setSize(480, 400);
    dialog.setLocationRelativeTo(dialog.getOwner());
    dialog.setVisible(true);
  }
}
