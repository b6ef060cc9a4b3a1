package org.nightjar.desktop.tables;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.History;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Marker;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;

/** One table, narrowed to the workspace's selection, beside the details of its current row. */
final class TablePane extends JPanel implements TableHost {
  private static final long serialVersionUID = 1;

  /** A row to be at. {@code ifAbsent} is null once the grid has been there. */
  private record Pin(long id, @Nullable Runnable ifAbsent) {}

  /** {@code question} counts changes of range and filter; a view that only grew has the same. */
  private record Answer(GridContent content, int question, boolean loaded) {}

  private record Sorting(Column column, boolean descending) {}

  private final transient WorkspaceModel model;
  private final transient TableTab tab;
  private final TableTabs tabs;
  private final transient Background<Answer> viewing;
  private final transient Background<Optional<Details>> detailing;
  private final RowGrid grid;
  private final JLabel count = Widgets.faintLabel("");
  private final JButton stop = Widgets.flatButton("Stop", null, this::stopOrContinue);
  private final JButton showAll =
      Widgets.flatButton("Clear", "Clear the range and the filter", this::clearNarrowing);
  private final JPanel controls;
  private transient @Nullable Sorting sorting;
  private transient @Nullable Pin pin;
  private transient @Nullable View view;
  private transient @Nullable Long wantedTime;
  private long detailedId = -1;
  private int question;
  private int answered = -1;
  private boolean stale = true;
  private boolean stopped;
  private boolean hasAllRows;

  TablePane(WorkspaceModel model, TableKind kind, TableTabs tabs) {
    super(new BorderLayout());
    this.model = model;
    this.tabs = tabs;
    this.viewing = new Background<>(this::show, this::refuse);
    this.tab = kind.create(this);
    this.detailing = new Background<>(tab::showDetails, model::notice);
    this.grid = new RowGrid(model, tab, this::moved);
    grid.table().setName(kind.title());
    grid.onHeadingClicked(this::sortBy);
    count.setName(kind.title() + ".count");
    stop.setName(kind.title() + ".stop");
    stop.setVisible(false);
    showAll.setName(kind.title() + ".clear");
    showAll.setVisible(false);
    tab.bar().ifPresent(bar -> add(bar, BorderLayout.NORTH));
    add(body(), BorderLayout.CENTER);
    JButton export =
        Widgets.flatButton(
            "Export Rows…",
            "Write these rows as CSV, TSV, JSON lines or Parquet",
            () -> RowExport.start(model, kind.title(), table()));
    export.setName(kind.title() + ".export");
    controls = Widgets.row(8, count, stop, showAll, export);
    model.on(WorkspaceModel.Change.SELECTION, this::filterChanged);
    model.on(WorkspaceModel.Change.DATA, this::lookChanged);
    model.on(WorkspaceModel.Change.CLOSED, this::close);
    model.on(WorkspaceModel.Change.DISPLAY_ZONE, this::filterChanged);
    History.of(model).include(this::remember);
    addHierarchyListener(event -> refreshIfSeen());
  }

  /** The links go under the details, or under the rows if there are none. */
  private JComponent body() {
    LinkStrip links = new LinkStrip(model, tab);
    grid.onCurrentRow(links::showFor);
    Optional<JComponent> details = tab.detailsPane();
    JPanel linked = new JPanel(new BorderLayout());
    linked.add(details.orElse(grid), BorderLayout.CENTER);
    linked.add(links, BorderLayout.SOUTH);
    return details.isEmpty()
        ? linked
        : Widgets.split(JSplitPane.HORIZONTAL_SPLIT, grid, linked, tab.rowsShare());
  }

  JComponent controls() {
    return controls;
  }

  TableTab tab() {
    return tab;
  }

  @Override
  public <T extends TableTab> Optional<T> tab(Class<T> type) {
    return tabs.tab(type);
  }

  @Override
  public WorkspaceModel model() {
    return model;
  }

  @Override
  public void toFront() {
    tabs.setSelectedComponent(this);
    grid.table().requestFocusInWindow();
  }

  @Override
  public void bind(String key, Runnable action) {
    registerKeyboardAction(
        event -> action.run(), KeyStroke.getKeyStroke(key), WHEN_IN_FOCUSED_WINDOW);
  }

  @Override
  public boolean hasAllRows() {
    return hasAllRows && !model.isLoading();
  }

  @Override
  public Optional<Place> place() {
    return grid.place();
  }

  @Override
  public void goToId(long id, Runnable ifAbsent) {
    pin = new Pin(id, ifAbsent);
    stopped = false;
    lookChanged();
  }

  @Override
  public void goToTime(long time) {
    if (model.selection().filter(range -> !range.contains(time)).isPresent()) {
      model.select(null);
    }
    pin = null;
    wantedTime = time;
    toFront();
    filterChanged();
  }

  /** What would bring back this table's filter and row. */
  private Runnable remember() {
    Runnable filter = tab.rememberFilter();
    Optional<Long> row = place().map(place -> place.view().id(place.row()));
    return () -> {
      filter.run();
      row.ifPresent(id -> goToId(id, () -> {}));
    };
  }

  @Override
  public void copy(List<Column> columns) {
    grid.copy(columns);
  }

  @Override
  public void scrollToEnd() {
    grid.scrollToEnd();
  }

  @Override
  public void filterChanged() {
    question++;
    stopped = false;
    viewing.cancel();
    lookChanged();
  }

  @Override
  public void lookChanged() {
    stale = true;
    refreshIfSeen();
  }

  private void close() {
    viewing.cancel();
    detailing.cancel();
    tab.close();
  }

  private void clearNarrowing() {
    tab.clearFilter();
    model.select(null);
  }

  private void stopOrContinue() {
    stopped = !stopped;
    viewing.cancel();
    showCount();
    lookChanged();
  }

  private BrowsableTable table() {
    BrowsableTable table = tab.table();
    return sorting == null
        ? table
        : table.sortedBy(sorting.column, sorting.descending).orElse(table);
  }

  /** Numbers start with the highest, and a second click reverses the order. */
  private void sortBy(Column column) {
    boolean descending =
        (sorting != null && sorting.column.equals(column))
            ? !sorting.descending
            : column.type().isNumber();
    if (tab.table().sortedBy(column, descending).isPresent()) {
      sorting = new Sorting(column, descending);
      pin = null;
      filterChanged();
    } else {
      model.tell("These rows cannot be sorted by " + column.label() + ".");
    }
  }

  /** The rows may still be shown in their own order. */
  private void refuse(String sentence) {
    model.notice(sentence);
    if (sorting != null) {
      sorting = null;
      filterChanged();
    }
  }

  private void refreshIfSeen() {
    if (stale && !stopped && isShowing()) {
      stale = false;
      BrowsableTable table = table();
      TimeRange range = model.selection().orElse(TimeRange.ALL);
      List<Column> columns = tab.columns(table);
      List<Column> hidden = tab.hiddenColumns();
      Marker marker = tab.marker();
      int asked = question;
      boolean loaded = !model.isLoading();
      viewing.request(
          cancellation ->
              new Answer(
                  new GridContent(table.view(range, cancellation), columns, hidden, marker),
                  asked,
                  loaded));
    }
  }

  private void show(Answer answer) {
    View shown = answer.content.view();
    boolean grown = answer.question == answered;
    if (wantedTime != null && shown.progress() == 1) {
      shown.rowNear(wantedTime).ifPresent(row -> pin = new Pin(shown.id(row), () -> {}));
      wantedTime = null;
    }
    Pin wanted = pin;
    OptionalInt pinned = wanted == null ? OptionalInt.empty() : shown.rowOf(wanted.id);
    view = shown;
    answered = answer.question;
    hasAllRows = answer.loaded && shown.progress() == 1;
    grid.show(answer.content, grown, pinned);
    grid.markSorted(sorting == null ? null : sorting.column, sorting != null && sorting.descending);
    showCount();
    tab.viewShown();
    loadDetails(/* evenIfSameRow= */ !grown);
    if (wanted != null && wanted.ifAbsent != null) {
      if (pinned.isPresent()) {
        grid.jumpTo(pinned.getAsInt());
      } else if (shown.progress() == 1) {
        pin = null;
        wanted.ifAbsent.run();
      }
    }
    if (shown.progress() < 1) {
      lookChanged();
    }
  }

  private void showCount() {
    if (view == null) {
      return;
    }
    boolean narrowed =
        (model.selection().isPresent() && tab.isNarrowedBySelection()) || tab.isFiltered();
    boolean partial = view.progress() < 1;
    String all = Plurals.count(view.total(), tab.rowNoun());
    count.setText(
        (narrowed ? String.format(Locale.ROOT, "%,d of %s", view.size(), all) : all)
            + (partial
                ? (stopped ? ", stopped at " : ", searching ") + (int) (view.progress() * 100) + "%"
                : ""));
    stop.setText(stopped ? "Continue" : "Stop");
    stop.setVisible(partial);
    showAll.setVisible(narrowed);
  }

  private void moved() {
    pin = place().map(place -> new Pin(place.view().id(place.row()), null)).orElse(null);
    loadDetails(/* evenIfSameRow= */ true);
  }

  private void loadDetails(boolean evenIfSameRow) {
    Place place = place().orElse(null);
    long id = place == null ? -1 : place.view().id(place.row());
    if (evenIfSameRow || id != detailedId) {
      detailedId = id;
      detailing.replace(
          cancellation -> place == null ? Optional.empty() : place.view().details(place.row()));
    }
  }
}
