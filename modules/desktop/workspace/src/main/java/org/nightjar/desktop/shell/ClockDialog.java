package org.nightjar.desktop.shell;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextField;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.desktop.widgets.SearchableList;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeText;

/** Asks in which zone a source was written, and by how much its clock was wrong. */
final class ClockDialog {
  private final OpenWorkspace model;
  private final SourceClock clock;
  private final SearchableList<ZoneId> zones;
  private final JTextField shift = new JTextField(12);
  private final JLabel problem = Widgets.problem(Widgets.label(" "));

  private ClockDialog(OpenWorkspace model, SourceClock clock) {
    this.model = model;
    this.clock = clock;
    zones = ZoneList.of(model.data());
    shift.setName("shift");
    shift.setText(clock.shift() == 0 ? "" : Durations.exact(clock.shift()));
    shift.putClientProperty("JTextField.placeholderText", "+1.5s or -2h30m");
    problem.setName("problem");
  }

  static void ask(OpenWorkspace model, SourceClock clock) {
    new ClockDialog(model, clock).ask();
  }

  private void ask() {
    List<Object> content = new ArrayList<>();
    clock
        .zone()
        .ifPresent(
            zone -> {
              content.add(
                  Widgets.label(
                      "Times that name no zone are read as "
                          + TimeText.zone(zone)
                          + ". They were written in:"));
              content.add(zones);
              content.add(Box.createVerticalStrut(8));
            });
    content.add(Widgets.label("If its clock was wrong, move its times by:"));
    content.add(shift);
    content.add(problem);
    String title = "Times of " + Widgets.shortened(clock.title(), 60);
    JComponent first = clock.zone().isPresent() ? zones : shift;
    while (Dialogs.ask(title, content.toArray(), first, new JButton("OK"))) {
      try {
        ReadOptions options = answer();
        if (!options.equals(model.setup().options())) {
          model.retime(options);
        }
        return;
      } catch (UsageException e) {
        problem.setText(PlainText.escape(Messages.sentence(e)));
      }
    }
  }

  private ReadOptions answer() {
    if (zones.chosen().size() > 1 || (zones.chosen().isEmpty() && zones.isSearched())) {
      throw new UsageException("Choose one zone from the list.");
    }
    String typed = shift.getText().strip();
    long nanos = typed.isEmpty() ? 0 : Durations.parse(typed);
    ReadOptions options = model.setup().options();
    for (String name : clock.names()) {
      for (ZoneId zone : zones.chosen()) {
        options = options.withZone(name, zone);
      }
      if (nanos != clock.shift()) {
        options = options.withShift(name, nanos);
      }
    }
    return options;
  }
}
