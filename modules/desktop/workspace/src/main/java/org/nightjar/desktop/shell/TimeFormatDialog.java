package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.LogPreview;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.workspace.Workspace;

/** Asks how a log writes its times, and shows the answer at work on its first lines. */
final class TimeFormatDialog {
  private static final List<String> EXAMPLES =
      List.of(
          "yyyy-MM-dd HH:mm:ss,SSS",
          "dd/MM/yyyy HH:mm:ss",
          "MM/dd/yyyy hh:mm:ss a",
          "%d{ISO8601} [%t] %-5p %c - %m%n");

  private final LogSource log;
  private final JTextField format;
  private final JTextArea verdict = Widgets.paragraph(" ");
  private final PreviewLines lines = new PreviewLines();
  private final JCheckBox forAll = new JCheckBox("Use it for every log in this workspace");
  private final JButton apply = new JButton("Apply");
  private final JPanel content = new JPanel(new BorderLayout(0, 8));
  private final Background<LogPreview> previewing = new Background<>(this::show, this::refuse);

  private TimeFormatDialog(Workspace workspace, LogSource log, @Nullable String inUse) {
    this.log = log;
    JComboBox<String> offers = new JComboBox<>();
    offers.setRenderer(Widgets.plain(new DefaultListCellRenderer()));
    Stream.concat(ChosenTimeFormats.used().stream(), EXAMPLES.stream())
        .distinct()
        .forEach(offers::addItem);
    offers.setEditable(true);
    offers.setSelectedItem(inUse);
    offers.putClientProperty("JTextField.placeholderText", "Worked out from the log");
    format = (JTextField) offers.getEditor().getEditorComponent();
    format.setName("timeFormat");
    verdict.setName("verdict");
    verdict.setRows(2);
    forAll.setVisible(
        workspace.sources(LogSource.class).stream()
            .anyMatch(each -> !ChosenTimeFormats.areOneLog(each.path(), log.path())));

    JPanel top = new JPanel(new BorderLayout(0, 6));
    top.add(
        Widgets.label(
            "A Java date pattern, or a log4j or logback layout, for "
                + Widgets.shortened(log.name(), 50)
                + ":"),
        BorderLayout.NORTH);
    top.add(offers, BorderLayout.CENTER);
    top.add(verdict, BorderLayout.SOUTH);
    lines.setPreferredSize(new Dimension(860, 260));
    lines.setBorder(BorderFactory.createLineBorder(Widgets.theme().gridLine()));
    content.add(top, BorderLayout.NORTH);
    content.add(lines, BorderLayout.CENTER);
    content.add(forAll, BorderLayout.SOUTH);
    Widgets.onEdit(format, this::preview);
    preview();
  }

  /** Applies and remembers the answer, for a log and its rotated files, or for all. */
  static void ask(OpenWorkspace model, LogSource log) {
    Workspace data = model.data();
    ReadOptions options = model.setup().options();
    TimeFormatDialog dialog =
        new TimeFormatDialog(data, log, options.timeFormats().get(log.path()));
    boolean applied = Dialogs.ask("Time Format", dialog.content, dialog.format, dialog.apply);
    dialog.previewing.cancel();
    if (applied) {
      for (LogSource each : data.sources(LogSource.class)) {
        if (dialog.forAll.isSelected() || ChosenTimeFormats.areOneLog(each.path(), log.path())) {
          ChosenTimeFormats.remember(data, each, dialog.typed());
          options = options.withTimeFormat(each.path(), dialog.typed());
        }
      }
      model.retime(options);
    }
  }

  private @Nullable String typed() {
    return format.getText().isBlank() ? null : format.getText();
  }

  private void preview() {
    String typed = typed();
    apply.setEnabled(false);
    previewing.replace(cancellation -> log.preview(typed));
  }

  private void show(LogPreview preview) {
    lines.show(preview.lines(), log.zone());
    long timed = preview.lines().stream().filter(line -> line.time() != LogRecord.NO_TIME).count();
    boolean usable = timed > 0 || typed() == null;
    String seen = Plurals.count(preview.lines().size(), "line");
    say(
        timed == 0
            ? "No time was found in the first " + seen + "."
            : preview.description()
                + ". Times found: "
                + timed
                + " in "
                + seen
                + ". "
                + String.join(" ", preview.assumptions()),
        usable);
  }

  private void refuse(String sentence) {
    lines.forgetTimes();
    say(sentence, /* usable= */ false);
  }

  private void say(String sentence, boolean usable) {
    verdict.setText(PlainText.escape(sentence.strip()));
    if (usable) {
      Widgets.styled(verdict, "");
    } else {
      Widgets.problem(verdict);
    }
    apply.setEnabled(usable);
  }
}
