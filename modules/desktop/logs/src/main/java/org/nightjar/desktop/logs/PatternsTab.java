package org.nightjar.desktop.logs;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JTextField;
import org.nightjar.desktop.grid.Marker;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.grid.TextPane;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.patterns.PatternTable;
import org.nightjar.engine.patterns.PatternView;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;

/** The patterns of a workspace's logs, from which the user shows or hides their records. */
final class PatternsTab implements TableTab {
  private final TableHost host;
  private final LogsTab records;
  private final LogView view;
  private final JTextField search = new JTextField();
  private final JButton hide =
      Widgets.flatButton(
          "Hide", "Hide or bring back their records in Logs (Delete)", this::hideOrUnhide);
  private final TextPane details = new TextPane("pattern");
  private final JPanel bar = new JPanel(new BorderLayout(8, 0));

  PatternsTab(TableHost host) {
    this.host = host;
    records = host.tab(LogsTab.class).orElseThrow();
    view = records.view();
    search.setName("patternSearch");
    search.putClientProperty("JTextField.placeholderText", "Search the patterns (Ctrl+F)");
    search.putClientProperty("JTextField.showClearButton", true);
    Widgets.onEdit(search, host::filterChanged);
    Widgets.bind(search, "DOWN", host::toFront);
    JButton show =
        Widgets.flatButton(
            "Show Records", "Show only their records in Logs (Enter)", this::showRecords);
    show.setName("showPattern");
    hide.setName("hidePattern");
    bar.add(search, BorderLayout.CENTER);
    bar.add(Widgets.row(4, show, hide), BorderLayout.EAST);
    bar.add(new Chips(view, records.numbers()), BorderLayout.SOUTH);
    bar.setBorder(BorderFactory.createEmptyBorder(4, 8, 4, 4));
    host.bind("ctrl F", search::requestFocusInWindow);
    host.bind("DELETE", this::hideOrUnhide);
    view.onChange(
        () -> {
          updateHide();
          host.lookChanged();
        });
  }

  /** A rule for each selected pattern. */
  private List<Rule.OfPattern> selected(boolean excludes) {
    return host.place().stream()
        .flatMap(
            place -> {
              PatternView shown = (PatternView) place.view();
              return IntStream.range(place.first(), place.first() + place.count())
                  .mapToObj(
                      row -> new Rule.OfPattern(shown.patterns(), shown.pattern(row), excludes));
            })
        .toList();
  }

  /** The rules that hide the selected patterns, if all of them are hidden. */
  private List<Rule.OfPattern> hiding() {
    List<Rule.OfPattern> selected = selected(/* excludes= */ true);
    List<Rule.OfPattern> rules =
        selected.stream()
            .flatMap(rule -> view.ruleAbout(rule.pattern()).stream())
            .filter(Rule::excludes)
            .toList();
    return rules.size() == selected.size() ? rules : List.of();
  }

  private void hideOrUnhide() {
    if (hiding().isEmpty()) {
      view.add(selected(/* excludes= */ true));
    } else {
      view.remove(hiding());
    }
  }

  private void updateHide() {
    hide.setText(hiding().isEmpty() ? "Hide" : "Unhide");
  }

  private void showRecords() {
    List<Rule.OfPattern> selected = selected(/* excludes= */ false);
    view.remove(view.patternRules().stream().filter(rule -> !rule.excludes()).toList());
    view.add(selected);
    records.toFront();
  }

  @Override
  public PatternTable table() {
    List<LogSource> logs = view.logs();
    PatternIndex index = view.patterns();
    String wanted = search.getText().toLowerCase(Locale.ROOT);
    return new PatternTable(
        (range, cancellation) -> index.count(logs, range, cancellation),
        pattern -> pattern.template().toLowerCase(Locale.ROOT).contains(wanted));
  }

  @Override
  public String rowNoun() {
    return "pattern";
  }

  @Override
  public List<Column> columns(BrowsableTable table) {
    return table.shownColumns().stream().filter(column -> !column.equals(PatternTable.ID)).toList();
  }

  @Override
  public List<Column> hiddenColumns() {
    return List.of(PatternTable.LEVEL);
  }

  @Override
  public Optional<JComponent> bar() {
    return Optional.of(bar);
  }

  @Override
  public boolean isFiltered() {
    return !search.getText().isEmpty();
  }

  @Override
  public void clearFilter() {
    search.setText("");
  }

  @Override
  public RowLook look(Row row) {
    PatternView shown = (PatternView) row.view();
    boolean hidden = view.ruleAbout(shown.pattern(row.number())).filter(Rule::excludes).isPresent();
    return hidden
        ? new RowLook(Widgets.theme().faintText(), null, /* struckOut= */ true)
        : shown.isMostlyWorst(row.number()) ? LevelLook.of(row) : RowLook.PLAIN;
  }

  @Override
  public Marker marker() {
    if (!isFiltered()) {
      return Marker.NONE;
    }
    Regex wanted = new Regex(search.getText(), /* literal= */ true, /* ignoreCase= */ true);
    return (column, cells) ->
        column.equals(PatternTable.TEMPLATE)
            ? wanted.marks(cells)
            : Marker.NONE.marks(column, cells);
  }

  @Override
  public Optional<JComponent> detailsPane() {
    return Optional.of(details);
  }

  @Override
  public void showDetails(Optional<Details> pattern) {
    details.show(pattern.map(Details.Text.class::cast), List.of());
    updateHide();
  }

  @Override
  public void fillRowMenu(JPopupMenu menu, Row row, Column column) {
    PatternView shown = (PatternView) row.view();
    Rule rule =
        new Rule.OfPattern(shown.patterns(), shown.pattern(row.number()), /* excludes= */ false);
    menu.add(Widgets.menuItem("Show Records", this::showRecords));
    menu.add(
        Widgets.menuItem(
            hiding().isEmpty() ? "Hide Records" : "Unhide Records", this::hideOrUnhide));
    menu.add(
        records
            .numbers()
            .menu(shown.pattern(row.number()).example(), view.search(LogFilter.of(rule))));
  }

  @Override
  public void activate(Row row) {
    showRecords();
  }
}
