package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.Timer;
import org.nightjar.desktop.api.RunningExports;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.source.Source;

/** What a workspace holds, the latest word to the user, and loading with its cancel. */
final class StatusLine extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int WORD_MILLIS = 10_000;

  private final transient OpenWorkspace model;
  private final JLabel totals = Widgets.faintLabel(" ");
  private final JLabel word = Widgets.label("");
  private final JLabel state = Widgets.faintLabel("");
  private final JProgressBar progress = new JProgressBar(0, 100);
  private final JButton cancel;
  private final JButton resume;
  private final Timer forget = new Timer(WORD_MILLIS, event -> word.setText(""));

  StatusLine(OpenWorkspace model) {
    super(new BorderLayout(24, 0));
    this.model = model;
    cancel =
        Widgets.flatButton("Cancel", "Stop loading, and keep what is loaded", model::cancelLoading);
    resume = Widgets.flatButton("Continue", "Load the rest", model::resumeLoading);
    totals.setName("totals");
    word.setName("word");
    state.setName("loading");
    cancel.setName("cancelLoading");
    resume.setName("resumeLoading");
    forget.setRepeats(false);
    setBorder(BorderFactory.createEmptyBorder(0, 14, 0, 4));
    add(totals, BorderLayout.WEST);
    add(word, BorderLayout.CENTER);
    add(
        Widgets.row(
            8,
            new ExportProgress(RunningExports.of(model)),
            state,
            progress,
            cancel,
            resume,
            Box.createVerticalStrut(28)),
        BorderLayout.EAST);
    model.on(WorkspaceModel.Change.DATA, this::update);
    update();
  }

  void tell(String sentence) {
    word.setText(PlainText.escape(sentence));
    forget.restart();
  }

  private void update() {
    Map<String, Long> rows = new LinkedHashMap<>();
    long read = 0;
    long total = 0;
    for (Source source : model.data().sources(Source.class)) {
      Source.Status status = source.status();
      rows.merge(source.rowNoun(), status.rows(), Long::sum);
      read += status.bytesRead();
      total += status.bytesTotal();
    }
    totals.setText(
        rows.entrySet().stream()
            .map(each -> Plurals.count(each.getValue(), each.getKey()))
            .collect(Collectors.joining("  ·  ")));
    int percent = total == 0 ? 0 : (int) (100.0 * read / total);
    boolean stopped = model.isCancelled() && !model.isLoading() && (read < total || model.isLive());
    state.setText(
        stopped
            ? "Loading stopped at " + percent + "%"
            : !model.isLoading() ? "" : total == 0 ? "Opening" : "Indexing " + percent + "%");
    progress.setIndeterminate(model.isLoading() && total == 0);
    progress.setValue(percent);
    progress.setVisible(model.isLoading());
    cancel.setVisible(model.isLoading());
    resume.setVisible(stopped);
  }
}
