package org.nightjar.desktop.shell;

import java.awt.Window;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.util.Arrays;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import javax.swing.UnsupportedLookAndFeelException;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbPreferences;

/** Switches between light and dark, now and for later starts. */
@ActionID(category = "Nightjar", id = "org.nightjar.SwitchTheme")
@ActionRegistration(displayName = "Switch Light and &Dark")
@ActionReferences({
  @ActionReference(path = "Menu/NightjarView", position = 9000, separatorBefore = 8900),
  @ActionReference(path = "Shortcuts", name = "DS-D")
})
public final class SwitchTheme implements ActionListener {
  @Override
  public void actionPerformed(ActionEvent event) {
    String look =
        "com.formdev.flatlaf." + (Widgets.theme().isDark() ? "FlatLightLaf" : "FlatDarkLaf");
    try {
      UIManager.setLookAndFeel(look);
    } catch (ReflectiveOperationException | UnsupportedLookAndFeelException e) {
      Messages.show("Cannot Switch", Messages.sentence(e));
      return;
    }
    // The platform reads this as it starts.
    NbPreferences.root().node("laf").put("laf", look);
    Arrays.stream(Window.getWindows()).forEach(SwingUtilities::updateComponentTreeUI);
  }
}
