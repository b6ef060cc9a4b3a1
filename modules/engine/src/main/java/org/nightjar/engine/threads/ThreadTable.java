package org.nightjar.engine.threads;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;

/** One row per thread, with what it used within the range; busiest first unless sorted. */
public final class ThreadTable implements BrowsableTable {
  static final Column PID = Column.of("pid", "PID", Column.Type.INTEGER, 7);
  static final Column TID = Column.of("tid", "TID", Column.Type.INTEGER, 7);
  static final Column NAME = Column.of("name", "Thread", Column.Type.TEXT, 22);

  private static final Column CPU = Column.of("cpu_ns", "CPU", Column.Type.NANOS, 10);
  private static final Column USER = Column.of("user_ns", "User", Column.Type.NANOS, 10);
  private static final Column KERNEL = Column.of("kernel_ns", "Kernel", Column.Type.NANOS, 10);
  private static final Column WAIT = Column.of("wait_ns", "Run-queue wait", Column.Type.NANOS, 14);
  private static final Column SWITCHES = Column.of("switches", "Switches", Column.Type.INTEGER, 9);
  private static final Column MEAN = Column.of("mean_pct", "Mean %", Column.Type.PERCENT, 8);
  private static final Column PEAK = Column.of("peak_pct", "Peak %", Column.Type.PERCENT, 8);
  private static final Map<Column, Counter> COUNTERS =
      Map.of(
          CPU,
          Counter.CPU,
          USER,
          Counter.USER,
          KERNEL,
          Counter.KERNEL,
          WAIT,
          Counter.WAIT,
          SWITCHES,
          Counter.SWITCHES);

  private final List<ThreadSeries> threads;
  private final Column order;
  private final boolean descending;

  public ThreadTable(List<ThreadSeries> threads) {
    this(threads, CPU, /* descending= */ true);
  }

  private ThreadTable(List<ThreadSeries> threads, Column order, boolean descending) {
    this.threads = threads;
    this.order = order;
    this.descending = descending;
  }

  @Override
  public Optional<BrowsableTable> sortedBy(Column column, boolean highestFirst) {
    return Optional.of(new ThreadTable(threads, column, highestFirst));
  }

  /** The threads that were watched within the range, in the table's order. */
  public List<ThreadSeries> ranked(TimeRange range) {
    List<ThreadSeries> watched =
        threads.stream().filter(thread -> !thread.watched().intersection(range).isEmpty()).toList();
    Cells keys = page(watched, range, List.of(order)).cells().get(0);
    Comparator<Integer> ascending =
        order.equals(NAME)
            ? Comparator.comparing(
                row -> watched.get(row).id().name(), String.CASE_INSENSITIVE_ORDER)
            : Comparator.comparingLong(
                row ->
                    keys.firstValue(row) == keys.endValue(row)
                        ? -1
                        : keys.number(keys.firstValue(row)));
    return IntStream.range(0, watched.size())
        .boxed()
        .sorted(descending ? ascending.reversed() : ascending)
        .map(watched::get)
        .toList();
  }

  @Override
  public Column column(String name) {
    return Column.named(name, exportedColumns());
  }

  @Override
  public List<Column> shownColumns() {
    return Stream.of(NAME, CPU, MEAN, PEAK, USER, KERNEL, WAIT, SWITCHES, TID, PID)
        .filter(this::hasValues)
        .toList();
  }

  private boolean hasValues(Column column) {
    Counter counter = COUNTERS.get(column);
    return counter == null
        || threads.isEmpty()
        || threads.stream().anyMatch(thread -> thread.growthIn(counter, TimeRange.ALL).isPresent());
  }

  @Override
  public List<Column> exportedColumns() {
    return List.of(PID, TID, NAME, CPU, USER, KERNEL, WAIT, SWITCHES, MEAN, PEAK);
  }

  @Override
  public Rows scan(TimeRange range, List<Column> columns) {
    return Rows.of(page(ranked(range), range, columns));
  }

  @Override
  public View view(TimeRange range, Cancellation cancellation) {
    List<ThreadSeries> ranked = ranked(range);
    return new View() {
      @Override
      public int size() {
        return ranked.size();
      }

      @Override
      public long total() {
        return threads.size();
      }

      @Override
      public Page page(int first, int count, List<Column> columns) {
        return ThreadTable.page(ranked.subList(first, first + count), range, columns);
      }

      @Override
      public Optional<Details> details(int row) {
        return Optional.empty();
      }
    };
  }

  private static Page page(List<ThreadSeries> rows, TimeRange range, List<Column> columns) {
    PageBuilder page = new PageBuilder(columns);
    for (ThreadSeries thread : rows) {
      for (int index = 0; index < columns.size(); index++) {
        Column column = columns.get(index);
        CellsBuilder cell = page.cell(index);
        Counter counter = COUNTERS.get(column);
        if (counter != null) {
          thread.growthIn(counter, range).ifPresent(cell::add);
        } else if (column.type() == Column.Type.PERCENT) {
          cell.addPercent(column.equals(MEAN) ? thread.percentIn(range) : thread.peakIn(range));
        } else {
          addIdentity(cell, column, thread.id());
        }
      }
      page.endRow();
    }
    return page.build();
  }

  static void addIdentity(CellsBuilder cell, Column column, ThreadId id) {
    if (column.equals(NAME)) {
      cell.add(id.name());
    } else if (column.equals(PID)) {
      cell.add(id.pid());
    } else if (id.isRealThread()) {
      cell.add(id.tid());
    }
  }
}
