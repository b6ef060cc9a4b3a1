package org.nightjar.engine.table;

import java.util.List;
import java.util.function.Function;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.time.TimeRange;

/** The rows of several sources, merged by time. Each source's rows keep their own order. */
public abstract class TimedTable implements BrowsableTable {
  private final List<? extends TimedRows> sources;

  protected TimedTable(List<? extends TimedRows> sources) {
    this.sources = sources;
  }

  /** The {@link View#id} of a source's row. Both count from 0. */
  public static long id(int source, int row) {
    return (long) source << Integer.SIZE | row;
  }

  public static int sourceOf(long id) {
    return (int) (id >> Integer.SIZE);
  }

  public static int rowOf(long id) {
    return (int) id;
  }

  /** A column that holds each row's epoch nanoseconds. */
  protected abstract Column timeColumn();

  @Override
  public final Rows scan(TimeRange range, List<Column> columns) {
    return Rows.merged(
        sources.stream()
            .<Function<List<Column>, Rows>>map(source -> wanted -> source.scan(range, wanted))
            .toList(),
        columns,
        timeColumn());
  }

  @Override
  public final View view(TimeRange range, Cancellation cancellation) {
    return new MergedView(sources.stream().map(TimedRows::index).toList(), range, cancellation);
  }
}
