package org.nightjar.engine.table;

import java.util.Optional;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.time.TimeRange;

/** A table whose rows can also be read in any order. The desktop's grid is written against this. */
public interface BrowsableTable extends Table {
  /** The rows in a range, of those that are indexed so far. A slow filter gives a part. */
  View view(TimeRange range, Cancellation cancellation);

  /** The same rows in the order of a column, if the table can be sorted. */
  default Optional<BrowsableTable> sortedBy(Column column, boolean descending) {
    return Optional.empty();
  }
}
