package org.nightjar.desktop.logs;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.grid.Marker;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.LogTable;
import org.nightjar.engine.query.Matches;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.time.TimeRange;

/** The log records of one workspace. */
final class LogsTab implements TableTab {
  private final TableHost host;
  private final LogView view;
  private final NumberCharts numbers;
  private final LogColumns columns;
  private final RecordMenus menus;
  private final RecordPane details;
  private final LogBar bar;
  private final LogLinks links;
  private final Background<Matches> marking;

  LogsTab(TableHost host) {
    this.host = host;
    view = new LogView(host.model());
    numbers = new NumberCharts(host.model(), view);
    columns = new LogColumns(host, view);
    menus = new RecordMenus(host, view, numbers, columns);
    details = new RecordPane(host, view, menus);
    bar = new LogBar(host, view, numbers, columns);
    marking = new Background<>(host.model()::showMatches, host.model()::notice);
    links = new LogLinks(host, view);
    new SavedLogView(host.model(), view, numbers).start();
    view.onChange(this::changed);
  }

  private void changed() {
    marking.cancel();
    host.model().showMatches(null);
    host.filterChanged();
  }

  @Override
  public void viewShown() {
    bar.viewShown();
    if (view.seeks()) {
      LogSearch search = view.matches();
      List<LogSource> logs = view.logs();
      TimeRange shown = host.model().selection().orElse(TimeRange.ALL);
      marking.request(cancellation -> search.found(logs, shown));
    }
  }

  LogView view() {
    return view;
  }

  NumberCharts numbers() {
    return numbers;
  }

  void toFront() {
    host.toFront();
  }

  @Override
  public LogTable table() {
    List<LogSource> logs = view.logs();
    return new LogTable(logs, view.shown(), view.isInFileOrder(), Patterns.whenAsked(logs));
  }

  @Override
  public String rowNoun() {
    return "log record";
  }

  @Override
  public List<Column> columns(BrowsableTable table) {
    return columns.shown();
  }

  @Override
  public List<Column> hiddenColumns() {
    return Stream.of("level", "thread", "logger", "message", "file").map(LogField::column).toList();
  }

  @Override
  public Optional<JComponent> bar() {
    return Optional.of(bar);
  }

  @Override
  public boolean isFiltered() {
    return !view.matches().filter().rules().isEmpty();
  }

  @Override
  public void clearFilter() {
    bar.clearSearch();
    view.clear();
  }

  @Override
  public Runnable rememberFilter() {
    return view.remember();
  }

  @Override
  public List<Link> links(Row row) {
    return links.from(row);
  }

  @Override
  public RowLook look(Row row) {
    return LevelLook.of(row);
  }

  @Override
  public Marker marker() {
    return view.text()
        .<Marker>map(regex -> (column, cells) -> regex.marks(cells))
        .orElse(Marker.NONE);
  }

  @Override
  public Optional<JComponent> detailsPane() {
    return Optional.of(details);
  }

  @Override
  public void showDetails(Optional<Details> record) {
    details.show(record.map(Details.Text.class::cast));
  }

  @Override
  public void fillRowMenu(JPopupMenu menu, Row row, Column column) {
    menus.fill(menu, row, column);
  }

  @Override
  public void fillHeadingMenu(JPopupMenu menu, Column column) {
    columns.fill(menu);
  }

  @Override
  public void activate(Row row) {
    view.setInContext(!view.isInContext());
    host.goToId(row.id(), () -> {});
  }

  @Override
  public void close() {
    marking.cancel();
    bar.close();
    numbers.close();
  }
}
