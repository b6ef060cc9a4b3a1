package org.nightjar.desktop.widgets;

import java.awt.BorderLayout;
import java.awt.Component;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JSeparator;

/** A part of the sidebar: a heading with its controls, above content that scrolls. */
public class Section extends JPanel {
  private static final long serialVersionUID = 1;

  private final JPanel heading = new JPanel(new BorderLayout());

  public Section(String title) {
    super(new BorderLayout());
    heading.setBorder(BorderFactory.createEmptyBorder(4, 14, 0, 2));
    heading.add(Widgets.styled(Widgets.label(title), "font: bold"), BorderLayout.CENTER);
    heading.add(Box.createVerticalStrut(26), BorderLayout.WEST);
    JPanel top = new JPanel(new BorderLayout());
    top.add(new JSeparator(), BorderLayout.NORTH);
    top.add(heading, BorderLayout.CENTER);
    add(top, BorderLayout.NORTH);
  }

  protected final void setControls(Component... controls) {
    heading.add(Widgets.row(0, controls), BorderLayout.EAST);
  }

  protected final void setContent(JComponent... parts) {
    add(Widgets.scrolling(new Stacked(parts)), BorderLayout.CENTER);
  }
}
