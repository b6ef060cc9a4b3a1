package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.awt.KeyboardFocusManager;
import java.nio.file.Path;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Widgets;

/** The Record dialog's logs. */
final class LogChoice {
  private final JTextArea paths = new JTextArea(2, 20);

  JComponent component() {
    paths.setName("log");
    paths.setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    paths.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
    JButton add = new JButton("Add…");
    add.addActionListener(event -> FileDialogs.chooseInputs("Choose Logs").forEach(this::add));
    return Fields.beside(
        Widgets.faintLabel("One file or wildcard on each line, such as /var/log/shop/*.log"),
        BorderLayout.SOUTH,
        Fields.beside(
            Fields.beside(add, BorderLayout.NORTH, new JPanel()),
            BorderLayout.EAST,
            new JScrollPane(paths)));
  }

  List<String> options() {
    return paths
        .getText()
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> "--log=" + Fields.path(line))
        .toList();
  }

  private void add(Path log) {
    paths.setText((paths.getText().strip() + "\n" + log).strip());
  }
}
