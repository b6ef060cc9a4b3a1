package org.nightjar.desktop.grid;

import java.util.Collections;
import java.util.List;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Mark;

/** Finds what to highlight in cells. Called off the event thread. */
@FunctionalInterface
public interface Marker {
  Marker NONE = (column, cells) -> Collections.nCopies(cells.size(), List.of());

  /** The marks of each of a column's cells. */
  List<List<Mark>> marks(Column column, List<String> cells);
}
