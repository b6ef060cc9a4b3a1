package org.nightjar.desktop.grid;

import java.util.List;
import java.util.Optional;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.View;

/** The grid that shows a {@link TableTab}. */
public interface TableHost {
  /** The current row and the rows selected with it, which are {@code count} from {@code first}. */
  record Place(View view, int row, int first, int count) {}

  WorkspaceModel model();

  /** The table has other rows now. A row that the user chose stays current if it is among them. */
  void filterChanged();

  /** The rows are the same, but the columns or the marks are not. */
  void lookChanged();

  /** False while loading, or a slow filter, has more rows to bring. */
  boolean hasAllRows();

  /** Empty while there are no rows. */
  Optional<Place> place();

  /**
   * Goes to the row with this {@link View#id}, as soon as a view has it. If a whole view lacks it,
   * runs {@code ifAbsent}, which may clear the filter and ask again.
   */
  void goToId(long id, Runnable ifAbsent);

  /** Comes to the front at the row nearest to a time, and clears a selection that hides it. */
  void goToTime(long time);

  /** Shows the last rows. While a workspace is live, it then keeps showing the newest. */
  void scrollToEnd();

  /** Copies the selected rows, in these columns, to the clipboard. */
  void copy(List<Column> columns);

  /** Brings the tab to the front, and gives its rows the focus. */
  void toFront();

  /** Binds a key, such as "ctrl F", while this tab is in front. */
  void bind(String key, Runnable action);

  /** Another tab of this workspace, if it has appeared. */
  <T extends TableTab> Optional<T> tab(Class<T> type);
}
