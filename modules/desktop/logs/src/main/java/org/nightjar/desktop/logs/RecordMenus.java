package org.nightjar.desktop.logs;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.KeyStroke;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.Measure;
import org.nightjar.engine.numbers.Quantity;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.query.FieldRule;
import org.nightjar.engine.query.LogFields;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.table.Column;

/** What can be done with a record or one of its fields. */
final class RecordMenus {
  private static final int LONGEST_ITEM = 60;

  private final TableHost host;
  private final LogView view;
  private final NumberCharts numbers;
  private final LogColumns columns;

  RecordMenus(TableHost host, LogView view, NumberCharts numbers, LogColumns columns) {
    this.host = host;
    this.view = view;
    this.numbers = numbers;
    this.columns = columns;
  }

  void fill(JPopupMenu menu, Row row, Column column) {
    if (view.seeks()) {
      JMenuItem context =
          Widgets.menuItem(
              view.isInContext() ? "Show Only Matches" : "Show in Context",
              () -> view.setInContext(!view.isInContext()));
      context.setAccelerator(KeyStroke.getKeyStroke("ENTER"));
      menu.add(context);
    }
    menu.add(alike("Show Only", row, column, FieldRule.Operator.IS));
    JMenu hide = alike("Hide", row, column, FieldRule.Operator.IS_NOT);
    WorkspaceModel model = host.model();
    model
        .selection()
        .ifPresent(
            range ->
                hide.add(
                    Widgets.menuItem(
                        "The Selected Range",
                        () -> {
                          view.add(List.of(new Rule.Outside(range)));
                          model.select(null);
                        })));
    menu.add(hide);
    menu.add(numbers.menu(row.text("message"), view.matches()));
    menu.addSeparator();
    menu.add(Widgets.menuItem("Copy as Logged", () -> host.copy(List.of(LogField.column("text")))));
  }

  private JMenu alike(String title, Row row, Column clicked, FieldRule.Operator operator) {
    JMenu menu = new JMenu(title);
    boolean excludes = operator == FieldRule.Operator.IS_NOT;
    menu.add(
        Widgets.menuItem(
            "Messages Like This",
            () ->
                withPattern(
                    row.text("message"),
                    found ->
                        view.add(
                            List.of(
                                new Rule.OfPattern(
                                    found.patterns(), found.pattern(), excludes))))));
    Stream<String> usual =
        Stream.of("level", "thread", "logger", view.logs().size() > 1 ? "file" : "");
    Stream.concat(usual, Stream.of(clicked.name()).filter(LogFields::isOwnKey))
        .distinct()
        .filter(field -> !row.text(field).isEmpty())
        .forEach(
            field ->
                menu.add(
                    ruleItem(field + ": " + row.text(field), field, operator, row.text(field))));
    return menu;
  }

  private void withPattern(String message, Consumer<PatternIndex.Found> action) {
    List<LogSource> logs = view.logs();
    new Background<>(action, host.model()::notice)
        .request(cancellation -> view.patterns().find(logs, message, cancellation));
  }

  private JMenuItem ruleItem(String text, String field, FieldRule.Operator operator, String value) {
    return Widgets.menuItem(
        Widgets.shortened(text, LONGEST_ITEM),
        () -> view.add(List.of(new FieldRule(field, operator, value))));
  }

  /** For one of a record's own keys. */
  void fill(JPopupMenu menu, String key, String value) {
    String field = LogFields.nameOf(key);
    menu.add(ruleItem("Show Only This Value", field, FieldRule.Operator.IS, value));
    menu.add(ruleItem("Hide This Value", field, FieldRule.Operator.IS_NOT, value));
    menu.add(
        Widgets.menuItem(
            columns.isShown(field) ? "Remove Its Column" : "Show as a Column",
            () -> columns.show(field, !columns.isShown(field))));
    if (new Quantity().read(value)) {
      menu.add(
          Widgets.menuItem(
              "Chart This Number", () -> numbers.add(new Measure(field, null), view.matches())));
    }
    menu.addSeparator();
    menu.add(Widgets.menuItem("Copy Value", () -> Widgets.copy(value)));
  }
}
