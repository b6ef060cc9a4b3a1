package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.awt.Insets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.swing.Box;
import javax.swing.BoxLayout;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;

/** One source in the sidebar: what it holds, and the ways to correct or remove it. */
final class SourceEntry extends Box {
  private static final long serialVersionUID = 1;

  private final transient Source source;
  private final JLabel name = Widgets.label("");
  private final JLabel count = Widgets.faintLabel("");
  private final JLabel untimed = Widgets.faintLabel("");
  private final JButton clockLink;

  SourceEntry(OpenWorkspace model, Source source) {
    super(BoxLayout.Y_AXIS);
    this.source = source;
    SourceClock clock = SourceClock.of(model, source);
    clockLink =
        Widgets.link(
            clock.words(),
            clock.zone().isPresent() ? "Correct its time zone or clock" : "Correct its clock",
            () -> ClockDialog.ask(model, clock));
    clockLink.setName(clock.zone().isPresent() ? "zone" : "chooseShift");
    add(line(name, remover(model, model.data().inputsOf(source))));
    add(line(count, clockLink));
    if (source instanceof LogSource log) {
      untimed.setName("untimed");
      untimed.setToolTipText(
          "A line without a time, as in a stack trace, is part of the record before it");
      JButton format =
          Widgets.link(
              "Time format…",
              "See and change how this log's times are read",
              () -> TimeFormatDialog.ask(model, log));
      format.setName("chooseTimeFormat");
      add(line(untimed, format));
    }
    add(Box.createVerticalStrut(6));
  }

  void update() {
    name.setText(PlainText.escape(source.name()));
    name.setToolTipText(" " + name.getText());
    count.setText(Plurals.count(source.status().rows(), source.rowNoun()));
    boolean timed = source.status().extent() != null;
    clockLink.setVisible(timed || source instanceof LogSource);
    long lines = source instanceof LogSource log ? log.linesWithoutTime() : 0;
    untimed.setText(
        lines == 0 ? "" : Plurals.count(lines, timed ? "follow-on line" : "untimed line"));
  }

  /** For an input that is missing or could not be read, and stays until the user removes it. */
  static JComponent ofUnread(OpenWorkspace model, Path input) {
    JLabel name = Widgets.label(PlainText.escape(Names.of(input.toString())));
    name.setToolTipText(" " + PlainText.escape(input.toString()));
    JLabel why = Widgets.label(Files.exists(input) ? "Not read" : "Missing");
    why.setName("unread");
    JButton locate =
        Widgets.link(
            "Locate…",
            "Choose the file that takes its place",
            () ->
                FileDialogs.chooseInputs("Locate " + name.getText()).stream()
                    .findFirst()
                    .ifPresent(found -> model.reopen(model.setup().replacing(input, found))));
    locate.setName("locate");
    Box entry = Box.createVerticalBox();
    entry.add(line(name, remover(model, List.of(input))));
    entry.add(line(Widgets.problem(why), locate));
    entry.add(Box.createVerticalStrut(6));
    return entry;
  }

  /** A recording's sources go together, and the last input cannot go. */
  private static JButton remover(OpenWorkspace model, List<Path> inputs) {
    String what = inputs.isEmpty() ? "" : PlainText.escape(Names.ofPaths(inputs));
    JButton remove =
        Widgets.flatButton(
            "×",
            "Remove " + what + " from this workspace",
            () -> {
              Setup setup = model.setup();
              for (Path input : inputs) {
                setup = setup.replacing(input, null);
              }
              model.reopen(setup);
            });
    remove.setName("removeSource");
    remove.setMargin(new Insets(0, 3, 0, 3));
    remove.setVisible(!inputs.isEmpty() && !inputs.containsAll(model.setup().inputs()));
    return Widgets.styled(remove, "toolbar.spacingInsets: 0,0,0,0");
  }

  private static JPanel line(JComponent left, JComponent right) {
    JPanel line = new JPanel(new BorderLayout(6, 0));
    line.add(left, BorderLayout.CENTER);
    line.add(right, BorderLayout.EAST);
    return line;
  }
}
