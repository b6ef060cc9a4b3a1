package org.nightjar.engine.patterns;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;

/** One row per pattern, with its records within the range; commonest first unless sorted. */
public final class PatternTable implements BrowsableTable {
  public static final Column TEMPLATE = Column.of("pattern", "Pattern", Column.Type.TEXT, 80);
  public static final Column ID = Column.of("pattern_id", "Id", Column.Type.TEXT, 11);

  static final Column COUNT = Column.of("count", "Count", Column.Type.INTEGER, 10);
  static final Column SHARE = Column.of("share_pct", "Share %", Column.Type.PERCENT, 7);
  public static final Column LEVEL = Column.of("level", "Level", Column.Type.TEXT, 6);
  public static final Column WORST = Column.of("worst", "Worst level", Column.Type.TEXT, 11);
  static final Column ERRORS = Column.of("errors", "Errors", Column.Type.INTEGER, 8);
  static final Column FIRST = Column.of("first", "First", Column.Type.TIME, 23);
  static final Column LAST = Column.of("last", "Last", Column.Type.TIME, 23);
  static final Column EXAMPLE = Column.of("example", "Example", Column.Type.TEXT, 80);

  private final BiFunction<TimeRange, Cancellation, PatternCounts> counting;
  private final Predicate<Pattern> listed;
  private final Comparator<Tally.Entry> order;

  /** Lists the patterns that pass {@code listed}. */
  public PatternTable(
      BiFunction<TimeRange, Cancellation, PatternCounts> counting, Predicate<Pattern> listed) {
    this(counting, listed, ascending(COUNT).reversed());
  }

  private PatternTable(
      BiFunction<TimeRange, Cancellation, PatternCounts> counting,
      Predicate<Pattern> listed,
      Comparator<Tally.Entry> order) {
    this.counting = counting;
    this.listed = listed;
    this.order = order;
  }

  private static Comparator<Tally.Entry> ascending(Column column) {
    return switch (column.name()) {
      case "count", "share_pct" -> Comparator.comparingLong(entry -> entry.sum().count);
      // As in a list of priorities, the worst comes first.
      case "level", "worst" ->
          Comparator.comparing(entry -> entry.sum().worst, Comparator.reverseOrder());
      case "errors" -> Comparator.comparingLong(entry -> entry.sum().errors);
      case "first" -> Comparator.comparingLong(entry -> entry.sum().first);
      case "last" -> Comparator.comparingLong(entry -> entry.sum().last);
      case "pattern_id" -> Comparator.comparing(entry -> entry.pattern().id());
      default ->
          Comparator.comparing(entry -> entry.pattern().template(), String.CASE_INSENSITIVE_ORDER);
    };
  }

  @Override
  public Optional<BrowsableTable> sortedBy(Column column, boolean descending) {
    Comparator<Tally.Entry> first = descending ? ascending(column).reversed() : ascending(column);
    return Optional.of(new PatternTable(counting, listed, first.thenComparing(order)));
  }

  @Override
  public Column column(String name) {
    return Column.named(name, Stream.concat(exportedColumns().stream(), Stream.of(WORST)).toList());
  }

  @Override
  public List<Column> shownColumns() {
    return List.of(ID, COUNT, SHARE, WORST, FIRST, LAST, TEMPLATE);
  }

  @Override
  public List<Column> exportedColumns() {
    return List.of(ID, COUNT, SHARE, LEVEL, FIRST, LAST, TEMPLATE, EXAMPLE, ERRORS);
  }

  @Override
  public PatternView view(TimeRange range, Cancellation cancellation) {
    return new PatternView(counting.apply(range, cancellation), listed, order);
  }

  @Override
  public Rows scan(TimeRange range, List<Column> columns) {
    PatternView view = view(range, Cancellation.NEVER);
    while (view.progress() < 1) {
      view = view(range, Cancellation.NEVER);
    }
    return Rows.of(view.page(0, view.size(), columns));
  }
}
