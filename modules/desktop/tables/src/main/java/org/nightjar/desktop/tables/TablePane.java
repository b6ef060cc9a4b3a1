package org.nightjar.desktop.tables;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.Background;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;

/** One table, narrowed to the workspace's selection, beside the details of its current row. */
final class TablePane extends JPanel {
  private static final long serialVersionUID = 1;

  /** {@code question} counts changes of range and filter; a view that only grew has the same. */
  private record Answer(View view, List<Column> columns, int question) {}

  private record Sorting(Column column, boolean descending) {}

  private final transient WorkspaceModel model;
  private final transient TableKind kind;
  private final transient Background<Answer> viewing;
  private final transient Background<Optional<Details>> detailing;
  private final RowGrid grid;
  private final DetailsPane details = new DetailsPane();
  private final JLabel count = Widgets.faintLabel("");
  private final JButton showAll =
      Widgets.flatButton("Clear", "Clear the range and the filter", this::clearNarrowing);
  private final JPanel controls;
  private transient @Nullable Sorting sorting;
  private int question;
  private int answered = -1;
  private boolean stale = true;

  TablePane(WorkspaceModel model, TableKind kind) {
    super(new BorderLayout());
    this.model = model;
    this.kind = kind;
    this.viewing = new Background<>(this::show, model::notice);
    this.detailing = new Background<>(this::showDetails, model::notice);
    this.grid = new RowGrid(model, this::loadDetails);
    grid.table().setName(kind.title());
    grid.onHeadingClicked(this::sortBy);
    count.setName(kind.title() + ".count");
    add(grid, BorderLayout.CENTER);

    JButton export =
        Widgets.flatButton(
            "Export Rows…",
            "Write these rows as CSV, TSV or JSON lines",
            () -> RowExport.start(model, kind.title(), table()));
    JComboBox<?> filter = kind.filter();
    controls =
        filter == null
            ? Widgets.row(8, count, showAll, export)
            : Widgets.row(8, count, showAll, filter, export);
    if (filter != null) {
      filter.addActionListener(event -> askAgain());
    }
    model.on(WorkspaceModel.Change.SELECTION, this::askAgain);
    model.on(WorkspaceModel.Change.DATA, this::markStale);
    addHierarchyListener(event -> refreshIfSeen());
  }

  JComponent controls() {
    return controls;
  }

  void focusRows() {
    grid.table().requestFocusInWindow();
  }

  private void clearNarrowing() {
    Optional.ofNullable(kind.filter()).ifPresent(filter -> filter.setSelectedIndex(0));
    model.select(null);
  }

  private BrowsableTable table() {
    BrowsableTable table = kind.table().get();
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
    if (kind.table().get().sortedBy(column, descending).isPresent()) {
      sorting = new Sorting(column, descending);
      grid.markSorted(column, descending);
      askAgain();
    }
  }

  private void askAgain() {
    question++;
    viewing.cancel();
    markStale();
  }

  private void markStale() {
    stale = true;
    refreshIfSeen();
  }

  private void refreshIfSeen() {
    if (stale && isShowing()) {
      stale = false;
      BrowsableTable table = table();
      TimeRange range = model.selection().orElse(TimeRange.ALL);
      int asked = question;
      viewing.request(
          cancellation -> new Answer(table.view(range, cancellation), table.shownColumns(), asked));
    }
  }

  private void show(Answer answer) {
    View view = answer.view;
    boolean narrowed =
        model.selection().isPresent()
            || (kind.filter() != null && kind.filter().getSelectedIndex() > 0);
    String all = Widgets.count(view.total(), model.data().sources(kind.source()).get(0).rowNoun());
    count.setText(narrowed ? String.format(Locale.ROOT, "%,d of %s", view.size(), all) : all);
    showAll.setVisible(narrowed);
    grid.show(view, answer.columns, answer.question == answered);
    answered = answer.question;
    if (view.size() == 0) {
      detailing.cancel();
      details.show(Optional.empty());
    }
  }

  private void loadDetails(View view, int row) {
    detailing.replace(cancellation -> view.details(row));
  }

  private void showDetails(Optional<Details> found) {
    details.show(found);
    if (found.isPresent() && details.getParent() == null) {
      removeAll();
      add(Widgets.split(JSplitPane.HORIZONTAL_SPLIT, grid, details, 0.69), BorderLayout.CENTER);
      revalidate();
    }
  }
}
