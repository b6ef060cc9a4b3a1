package org.nightjar.desktop.logs;

import java.util.ArrayList;
import java.util.List;
import javax.swing.JComboBox;
import javax.swing.JMenu;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.Measure;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.query.LogFields;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.NumberScan;
import org.nightjar.engine.search.Regex;

/** The numbers that the user has put on the timeline, kept up with the logs as those are read. */
final class NumberCharts {
  /** One number. */
  record Chart(Measure measure, LogFilter filter, NumberScan scan) {}

  private record Turn(List<NumberTrack> tracks, boolean more) {}

  private static final int MOST_CHARTS = 6;

  private final WorkspaceModel model;
  private final LogView view;
  private final Background<Turn> scanning;
  private final List<Chart> charts = new ArrayList<>();
  private final List<Runnable> listeners = new ArrayList<>();
  private boolean owesSummary;

  NumberCharts(WorkspaceModel model, LogView view) {
    this.model = model;
    this.view = view;
    this.scanning = new Background<>(this::show, model::notice);
    model.on(WorkspaceModel.Change.DATA, this::scanOn);
  }

  void onChange(Runnable listener) {
    listeners.add(listener);
  }

  List<Chart> all() {
    return List.copyOf(charts);
  }

  void ask() {
    JComboBox<String> typed = Form.suggesting("number", LogFields.keys(view.logs()));
    typed.setSelectedItem("");
    Form.ask(
        "Chart a Number",
        typed,
        typed,
        "A field, or a regular expression with the number in parentheses, such as took=(\\d+)ms."
            + " It is taken from the records that the filter now keeps.",
        () -> add(Measure.parse(Form.typedIn(typed)), view.matches()));
  }

  /** Offers the numbers in a message, to be taken from the records that a search keeps. */
  JMenu menu(String message, LogSearch records) {
    JMenu menu = new JMenu("Chart a Number");
    for (Measure.Suggestion number : Measure.suggestedBy(message)) {
      menu.add(
          Widgets.menuItem(
              Widgets.shortened(number.label(), 60),
              () -> add(new Measure(number.name(), Regex.of(number.expression())), records)));
    }
    menu.setEnabled(menu.getItemCount() > 0);
    return menu;
  }

  void add(Measure measure, LogSearch records) {
    owesSummary = charts.size() < MOST_CHARTS;
    restore(measure, records);
  }

  /** Adds it without a word, and keeps it even if it has no values. */
  void restore(Measure measure, LogSearch records) {
    if (charts.size() == MOST_CHARTS) {
      model.notice("The timeline has room for " + MOST_CHARTS + " numbers; remove one first.");
      return;
    }
    charts.add(
        new Chart(
            measure,
            records.filter(),
            new NumberScan(measure, records, view.describe(records.filter()))));
    changed();
  }

  void remove(Chart chart) {
    charts.remove(chart);
    owesSummary = false;
    if (charts.isEmpty()) {
      model.showNumbers(NumberTrack.Origin.LOGS, List.of());
    }
    changed();
  }

  private void changed() {
    scanning.cancel();
    scanOn();
    listeners.forEach(Runnable::run);
  }

  private void scanOn() {
    List<Chart> scanned = all();
    List<LogSource> logs = view.logs();
    if (!scanned.isEmpty()) {
      scanning.request(
          cancellation -> {
            boolean more = false;
            for (Chart chart : scanned) {
              cancellation.check();
              more |= chart.scan.advance(logs);
            }
            return new Turn(scanned.stream().map(chart -> chart.scan.track()).toList(), more);
          });
    }
  }

  private void show(Turn turn) {
    model.showNumbers(NumberTrack.Origin.LOGS, turn.tracks);
    if (turn.more) {
      if (owesSummary) {
        model.tell("Reading the numbers…");
      }
      scanOn();
    } else if (owesSummary && !model.isLoading()) {
      owesSummary = false;
      NumberTrack newest = turn.tracks.get(turn.tracks.size() - 1);
      // In a log that grows, the number may be yet to come.
      if (newest.values().isEmpty() && !model.isLive() && !model.isFollowing()) {
        remove(charts.get(charts.size() - 1));
      }
      model.tell(newest.summary());
    }
  }

  void close() {
    scanning.cancel();
  }
}
