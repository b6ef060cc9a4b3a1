package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.util.ArrayList;
import java.util.List;
import javax.swing.Box;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import org.nightjar.desktop.widgets.Widgets;

/** The Record dialog's duration and size. The recorder judges what is typed. */
final class LimitChoice {
  private static final String NO_END = "Never";

  private final JComboBox<String> duration =
      editable("duration", NO_END, "5 min", "30 min", "1 h", "8 h", "12 h", "24 h");
  private final JComboBox<String> size = editable("size", "1 GB", "10 GB", "50 GB", "200 GB");

  JComponent component() {
    size.setSelectedIndex(1);
    return Fields.beside(
        Widgets.row(8, duration, Box.createHorizontalStrut(8), Widgets.label("Keep at most"), size),
        BorderLayout.WEST,
        Widgets.faintLabel("Beyond that, the oldest packets go first."));
  }

  List<String> options() {
    List<String> options = new ArrayList<>();
    if (!typed(duration).isEmpty() && !typed(duration).equalsIgnoreCase(NO_END)) {
      options.add("--duration=" + typed(duration));
    }
    if (!typed(size).isEmpty()) {
      options.add("--max-size=" + typed(size));
    }
    return options;
  }

  private static JComboBox<String> editable(String name, String... suggestions) {
    JComboBox<String> box = new JComboBox<>(suggestions);
    box.setName(name);
    box.setEditable(true);
    return box;
  }

  private static String typed(JComboBox<String> box) {
    return String.valueOf(box.getEditor().getItem()).strip();
  }
}
