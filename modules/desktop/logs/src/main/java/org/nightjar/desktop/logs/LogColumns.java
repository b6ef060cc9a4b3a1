package org.nightjar.desktop.logs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.query.LogFields;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.table.Column;

/** Which fields the table of records shows. */
final class LogColumns {
  private static final List<String> BUILT_IN =
      List.of("time", "file", "line", "level", "thread", "logger");
  private static final String KEY = "logColumns";
  private static final int MOST_KEYS_IN_MENU = 20;

  private record Sample(int rows, Set<String> filled) {
    static final Sample NONE = new Sample(0, Set.of());

    static int rowsOf(LogIndex index) {
      return Math.min(index.size(), LogFields.SAMPLE_ROWS);
    }

    static Sample of(LogIndex index) {
      return new Sample(rowsOf(index), LogFields.filledIn(index));
    }
  }

  private final Map<LogSource, Sample> samples = new HashMap<>();
  private final Background<Map<LogSource, Sample>> sampling;
  private final TableHost host;
  private final LogView view;
  private final Map<String, Boolean> chosen = new HashMap<>();

  LogColumns(TableHost host, LogView view) {
    this.host = host;
    this.view = view;
    sampling = new Background<>(this::learn, host.model()::notice);
    host.model().on(WorkspaceModel.Change.CLOSED, sampling::cancel);
    Saved saved = host.model().saved().get(KEY);
    saved.texts("shown").forEach(name -> chosen.put(name, true));
    saved.texts("hidden").forEach(name -> chosen.put(name, false));
  }

  List<Column> shown() {
    sampleNewRows();
    return Stream.concat(offered().filter(this::isShown), Stream.of("message"))
        .map(LogColumns::column)
        .toList();
  }

  private static Column column(String name) {
    return name.equals("file") ? LogField.SHORT_FILE : LogField.column(name);
  }

  private Stream<String> offered() {
    return Stream.of(
            BUILT_IN.stream(),
            LogFields.keys(view.logs()).stream().limit(MOST_KEYS_IN_MENU),
            chosen.keySet().stream().sorted())
        .flatMap(names -> names)
        .filter(name -> !name.equals("message"))
        .distinct();
  }

  boolean isShown(String name) {
    return chosen.getOrDefault(name, isUsual(name));
  }

  private boolean isUsual(String name) {
    return switch (name) {
      case "message" -> true;
      case "level" ->
          view.logs().stream()
                  .flatMap(log -> log.records().keySet().stream())
                  .anyMatch(level -> level != Level.NONE)
              || view.logs().stream().anyMatch(log -> filled(log).contains(name));
      case "time" -> host.model().data().extent().isPresent();
      case "thread" -> view.logs().stream().anyMatch(log -> filled(log).contains(name));
      case "logger" ->
          !isUsual("thread") && view.logs().stream().anyMatch(log -> filled(log).contains(name));
      case "file" -> view.logs().size() > 1;
      default -> false;
    };
  }

  private Set<String> filled(LogSource log) {
    return samples.getOrDefault(log, Sample.NONE).filled;
  }

  /** Has the first records of each log read, until there are enough to go by. */
  private void sampleNewRows() {
    List<LogSource> grown =
        view.logs().stream()
            .filter(log -> samples.getOrDefault(log, Sample.NONE).rows < Sample.rowsOf(log.index()))
            .toList();
    if (!grown.isEmpty()) {
      sampling.request(
          cancellation ->
              grown.stream().collect(Collectors.toMap(log -> log, log -> Sample.of(log.index()))));
    }
  }

  private void learn(Map<LogSource, Sample> more) {
    boolean differs =
        more.entrySet().stream()
            .anyMatch(each -> !each.getValue().filled.equals(filled(each.getKey())));
    samples.putAll(more);
    if (differs) {
      host.lookChanged();
    }
  }

  void show(String name, boolean shown) {
    chosen.put(name, shown);
    host.model()
        .saved()
        .put(
            KEY,
            Saved.EMPTY.withTexts("shown", chosenAs(true)).withTexts("hidden", chosenAs(false)));
    host.lookChanged();
  }

  private List<String> chosenAs(boolean shown) {
    return chosen.keySet().stream().filter(name -> isShown(name) == shown).sorted().toList();
  }

  void fill(JPopupMenu menu) {
    offered()
        .forEach(
            name ->
                menu.add(
                    check(
                        PlainText.escape(column(name).label()),
                        isShown(name),
                        () -> show(name, !isShown(name)))));
    menu.addSeparator();
    menu.add(
        check(
            "Keep the Order of Each File",
            view.isInFileOrder(),
            () -> view.setFileOrder(!view.isInFileOrder())));
  }

  private static JCheckBoxMenuItem check(String text, boolean checked, Runnable action) {
    JCheckBoxMenuItem item = Widgets.plain(new JCheckBoxMenuItem());
    item.setText(text);
    item.setSelected(checked);
    item.addActionListener(event -> action.run());
    return item;
  }
}
