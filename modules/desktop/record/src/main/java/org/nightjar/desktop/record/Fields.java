package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.nightjar.desktop.widgets.Widgets;

/** The small parts of the Record dialog. */
final class Fields {
  private Fields() {}

  static JTextField text(String name, String placeholder) {
    JTextField field = new JTextField();
    field.setName(name);
    field.putClientProperty("JTextField.placeholderText", placeholder);
    return field;
  }

  static JCheckBox box(String name, String text, String tip) {
    JCheckBox box = new JCheckBox(text);
    box.setName(name);
    box.setToolTipText(tip);
    return box;
  }

  /** Two lines for what is wrong. */
  static JTextArea problem(String name) {
    JTextArea area = Widgets.problem(Widgets.paragraph(""));
    area.setName(name);
    area.setRows(2);
    area.setFocusable(false);
    return area;
  }

  /** One part keeps its size at a side of {@link BorderLayout}, and the other takes the rest. */
  static JPanel beside(JComponent fixed, String side, JComponent stretching) {
    JPanel pair = new JPanel(new BorderLayout(8, 4));
    pair.add(fixed, side);
    pair.add(stretching, BorderLayout.CENTER);
    return pair;
  }

  /** A path as typed, with ~ for the home folder. */
  static String path(String typed) {
    String text = typed.strip();
    return text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
  }
}
