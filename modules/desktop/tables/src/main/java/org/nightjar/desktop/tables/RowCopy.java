package org.nightjar.desktop.tables;

import java.util.List;
import java.util.function.Consumer;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.export.Spelling;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.View;

/** Copies rows to the clipboard, with tabs between their cells. */
final class RowCopy {
  private static final int MOST_ROWS = 100_000;
  private static final int PAGE_ROWS = 4096;

  private RowCopy() {}

  static void toClipboard(
      WorkspaceModel model, View view, List<Column> columns, int first, int count) {
    if (count > MOST_ROWS) {
      model.tell(
          "The clipboard takes at most "
              + Plurals.count(MOST_ROWS, "row")
              + "; use Export Rows for more.");
      return;
    }
    Consumer<String> copy =
        text -> {
          Widgets.copy(text);
          model.tell("Copied " + Plurals.count(count, "row") + ".");
        };
    new Background<>(copy, model::notice)
        .request(
            cancellation ->
                text(view, columns, first, first + count, Spelling.forPeople(model.displayZone())));
  }

  private static String text(
      View view, List<Column> columns, int first, int end, Spelling spelling) {
    StringBuilder text = new StringBuilder();
    for (int start = first; start < end; start += PAGE_ROWS) {
      Page page = view.page(start, Math.min(PAGE_ROWS, end - start), columns);
      for (int row = 0; row < page.rows(); row++) {
        for (int column = 0; column < columns.size(); column++) {
          String cell = spelling.cell(page, column, row);
          // Alone, a cell cannot be confused with its neighbours, and keeps its lines.
          text.append(columns.size() == 1 ? cell : PlainText.escape(cell))
              .append(column + 1 < columns.size() ? '\t' : '\n');
        }
      }
    }
    return text.toString();
  }
}
