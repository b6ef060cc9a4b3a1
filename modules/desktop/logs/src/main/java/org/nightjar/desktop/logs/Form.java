package org.nightjar.desktop.logs;

import java.awt.Component;
import java.util.List;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JTextArea;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.export.PlainText;

/** A small dialog that asks again, saying why, until what was typed can be used. */
final class Form {
  private Form() {}

  /** {@code accept} throws a {@link UsageException} to refuse. */
  static void ask(String title, Component content, JComponent first, String hint, Runnable accept) {
    JTextArea note = Widgets.paragraph(hint);
    note.setName("hint");
    note.setColumns(44);
    while (true) {
      // A wrapping text area knows its height only once it has a width.
      note.setSize(note.getPreferredSize());
      Object[] parts = {content, note};
      if (!Dialogs.ask(title, parts, first, new JButton("OK"))) {
        return;
      }
      try {
        accept.run();
        return;
      } catch (UsageException e) {
        note.setText(PlainText.escape(String.valueOf(e.getMessage())));
        Widgets.problem(note);
      }
    }
  }

  /** A box to type in, with suggestions that came from the user's logs. */
  static JComboBox<String> suggesting(String name, List<String> suggestions) {
    JComboBox<String> box = new JComboBox<>();
    box.setRenderer(Widgets.plain(new DefaultListCellRenderer()));
    box.setPrototypeDisplayValue("x".repeat(22));
    suggestions.forEach(box::addItem);
    box.setName(name);
    box.setEditable(true);
    return box;
  }

  static String typedIn(JComboBox<String> box) {
    return String.valueOf(box.getEditor().getItem()).strip();
  }
}
