package org.nightjar.desktop.shell;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.modules.Modules;

/** The version, and the keys that no menu shows. */
@ActionID(category = "Nightjar", id = "org.nightjar.About")
@ActionRegistration(displayName = "&Keys and Version")
@ActionReferences({
  @ActionReference(path = "Menu/NightjarHelp", position = 100),
  @ActionReference(path = "Shortcuts", name = "F1")
})
public final class About implements ActionListener {
  private static final String TEXT =
      """
      <html><h2>Nightjar VERSION</h2>
      <table cellpadding=0 cellspacing=8>
      <tr><td>Drag on the timeline<td>Narrow every table to that range
      <tr><td>Click, or Esc<td>Clear the selection
      <tr><td>Wheel, or W and S<td>Zoom
      <tr><td>Shift and wheel, or A and D &nbsp; &nbsp;<td>Pan
      <tr><td>Ctrl+1, 2, 3<td>Go to a table
      <tr><td>Ctrl+F<td>Search or filter the table
      <tr><td>F3, and F2<td>Go to the next match, and error, in the logs
      <tr><td>Right-click a row<td>See where it leads
      <tr><td>Ctrl+C<td>Copy the selected rows
      </table>
      <p><br>Free software under the Apache License 2.0.
      """;

  @Override
  public void actionPerformed(ActionEvent event) {
    String version =
        String.valueOf(Modules.getDefault().ownerOf(About.class).getSpecificationVersion());
    JOptionPane.showMessageDialog(
        Widgets.mainWindow(),
        new JLabel(TEXT.replace("VERSION", version)),
        "Nightjar",
        JOptionPane.PLAIN_MESSAGE);
  }
}
