package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.source.ReadOptions;

/** Asks what to record, starts the recorder, and opens its folder. */
final class RecordDialog {
  private final JDialog dialog = new JDialog(Widgets.mainWindow(), "Record", true);
  private final JPanel form = new JPanel(new GridBagLayout());
  private final JTextArea problem = Fields.problem("problem");
  private final ProcessChoice processes = new ProcessChoice(problem::setText);
  private final CaptureChoice packets = new CaptureChoice(problem::setText);
  private final LogChoice logs = new LogChoice();
  private final LimitChoice limits = new LimitChoice();
  private final JTextField folder = Fields.text("folder", "A new folder");
  private final JButton start = new JButton("Start Recording");
  private int formRows;

  void show() {
    folder.setText(RecorderProcess.newFolder().toString());

    start.setName("start");
    start.addActionListener(event -> start());

    form.setBorder(BorderFactory.createEmptyBorder(16, 16, 0, 16));
    addRow(
        "",
        Widgets.faintLabel(
            "Any one source is enough. The recorder goes on if you close the window."),
        0);
    addRow("Threads of", processes.component(), 1);
    addRow("Packets on", packets.component(), 0);
    addRow("Logs", logs.component(), 0);
    addRow("Stop after", limits.component(), 0);
    addRow("Save in", folder, 0);
    addRow("", Fields.beside(Dialogs.answers(dialog, start), BorderLayout.EAST, problem), 0);

    dialog.setName("record");

    dialog.setContentPane(form);

    dialog.setMinimumSize(new Dimension(800, 600));
    dialog.setSize(880, 660);
    dialog.setLocationRelativeTo(dialog.getOwner());
    dialog.setVisible(true);
  }

  private void addRow(String label, JComponent content, double stretch) {
    GridBagConstraints place = new GridBagConstraints();
    place.gridy = formRows++;
    place.anchor = GridBagConstraints.FIRST_LINE_END;
    place.insets = new Insets(4, 0, 0, 10);
    if (!label.isEmpty()) {
      form.add(Widgets.label(label), place);
    }
    // Given a width of its own, wrapped text would squeeze every row to its least size.
    content.setPreferredSize(new Dimension(0, content.getPreferredSize().height));
    place.gridx = 1;
    place.weightx = 1;
    place.weighty = stretch;
    place.fill = GridBagConstraints.BOTH;
    place.insets = new Insets(0, 0, 14, 0);
    form.add(content, place);
  }

  private void start() {
    List<String> sources =
        Stream.of(processes.options(), packets.options(), logs.options())
            .flatMap(List::stream)
            .toList();
    if (packets.lacksInterface()) {
      problem.setText("Tick an interface for the filter, or clear the filter.");
    } else if (sources.isEmpty()) {
      problem.setText("Tick a process or an interface, or name a log.");
    } else if (folder.getText().isBlank()) {
      problem.setText("Name a folder to save in.");
    } else {
      launch(Stream.concat(sources.stream(), limits.options().stream()).toList());
    }
  }

  private void launch(List<String> options) {
    String target = Fields.path(folder.getText());
    problem.setText("");
    start.setEnabled(false);
    new Background<>(this::started, this::failed)
        .request(cancellation -> RecorderProcess.start(Path.of(target), options));
  }

  private void started(Path recording) {
    dialog.dispose();
    Workspaces.get().open(List.of(recording), ReadOptions.DEFAULT);
  }

  private void failed(String sentence) {
    problem.setText(sentence);
    start.setEnabled(true);
  }
}
