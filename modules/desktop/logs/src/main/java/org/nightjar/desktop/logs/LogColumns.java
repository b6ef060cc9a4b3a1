package org.nightjar.desktop.logs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.query.LogFields;
import org.nightjar.engine.table.Column;

/** Which fields the table of records shows. */
final class LogColumns {
  private static final List<String> BUILT_IN =
      List.of("time", "file", "line", "level", "thread", "logger");
  private static final int MOST_KEYS_IN_MENU = 20;

  private final TableHost host;
  private final LogView view;
  private final Map<String, Boolean> chosen = new HashMap<>();

  LogColumns(TableHost host, LogView view) {
    this.host = host;
    this.view = view;
  }

  List<Column> shown() {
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
      case "time", "level", "thread", "message" -> true;
      case "file" -> view.logs().size() > 1;
      default -> false;
    };
  }

  void show(String name, boolean shown) {
    chosen.put(name, shown);
    host.lookChanged();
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
