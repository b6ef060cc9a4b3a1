package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.GridBagLayout;
import java.awt.Image;
import java.awt.Insets;
import java.util.Comparator;
import javax.swing.Action;
import javax.swing.Box;
import javax.swing.ImageIcon;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.WelcomePart;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.openide.awt.Actions;
import org.openide.util.Lookup;
import org.openide.util.Utilities;

/** What the window shows when no workspace is open. */
final class WelcomeTab extends Tab {
  private static final long serialVersionUID = 1;
  private static final int MOST_RECENT = 6;

  private final Box column = Box.createVerticalBox();

  WelcomeTab() {
    setName("welcome");
    setDisplayName("Welcome");
    append(
        new JLabel(
            new ImageIcon(
                Widgets.mainWindow().getIconImages().stream()
                    .max(Comparator.comparingInt(icon -> icon.getWidth(null)))
                    .orElseThrow()
                    .getScaledInstance(96, 96, Image.SCALE_SMOOTH))),
        12);
    append(Widgets.styled(Widgets.label("Nightjar"), "font: bold +14"), 6);
    append(Widgets.faintLabel("Packets, logs and thread CPU on one time axis"), 24);
    append(
        Widgets.row(
            8,
            Utilities.actionsForPath("Nightjar/Welcome").stream()
                .map(WelcomeTab::button)
                .toArray(Component[]::new)),
        14);
    append(Widgets.faintLabel("or drop captures, logs and recordings here"), 28);
    for (Inputs recent : InputsList.RECENT.load().stream().limit(MOST_RECENT).toList()) {
      JButton link =
          Widgets.flatButton(
              PlainText.escape(recent.title()),
              " " + recent.place(),
              () -> WorkspaceTabs.open(recent));
      append(Widgets.styled(link, "foreground: $Component.linkColor"), 0);
    }
    for (WelcomePart part : Lookup.getDefault().lookupAll(WelcomePart.class)) {
      column.add(Box.createVerticalStrut(20));
      append(part.create(), 0);
    }
    JPanel centred = new JPanel(new GridBagLayout());
    centred.add(column);
    add(centred, BorderLayout.CENTER);
  }

  private static JButton button(Action action) {
    JButton button = new JButton(Actions.cutAmpersand((String) action.getValue(Action.NAME)));
    button.setMargin(new Insets(7, 18, 7, 18));
    button.addActionListener(action);
    return button;
  }

  private void append(JComponent part, int gapBelow) {
    part.setAlignmentX(CENTER_ALIGNMENT);
    column.add(part);
    column.add(Box.createVerticalStrut(gapBelow));
  }

  @Override
  String windowTitle() {
    return "Nightjar";
  }

  @Override
  protected void componentClosed() {
    SwingUtilities.invokeLater(WorkspaceTabs::changed);
  }
}
