package org.nightjar.engine.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.ListTable;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.recording.common.Sizes;

/** One row per {@link Difference}, which is also the row's details; the most important first. */
public final class ComparisonTable extends ListTable<Difference> {
  /** {@link Verdict#word}. */
  public static final Column VERDICT = Column.of("verdict", "Verdict", Column.Type.TEXT, 11);

  /** {@link Subject.Kind}, in lower case. */
  public static final Column KIND = Column.of("kind", "Kind", Column.Type.TEXT, 7);

  public static final Column SUBJECT = Column.of("subject", "Subject", Column.Type.TEXT, 60);

  private static final Column METRIC = Column.of("metric", "Metric", Column.Type.TEXT, 15);
  private static final Column UNIT = Column.of("unit", "Unit", Column.Type.TEXT, 16);
  private static final Column BEFORE = Column.of("before", "Before", Column.Type.DECIMAL, 12);
  private static final Column AFTER = Column.of("after", "After", Column.Type.DECIMAL, 12);
  private static final Column CHANGE = Column.of("change_pct", "Change %", Column.Type.PERCENT, 9);
  private static final Column CHANCE = Column.of("p_value", "p", Column.Type.DECIMAL, 8);
  private static final Column TOLD_CHANGE = Column.of("change_text", "Change", Column.Type.TEXT, 8);

  private final BiFunction<TimeRange, Cancellation, List<Difference>> differences;
  private final Column toldBefore;
  private final Column toldAfter;

  private ComparisonTable(
      BiFunction<TimeRange, Cancellation, List<Difference>> differences,
      String beforeLabel,
      String afterLabel) {
    this.differences = differences;
    this.toldBefore = Column.of("before_text", beforeLabel, Column.Type.TEXT, 11);
    this.toldAfter = Column.of("after_text", afterLabel, Column.Type.TEXT, 11);
  }

  /** Its rows are the same for any range. */
  public static ComparisonTable ofRuns(List<Difference> differences) {
    return new ComparisonTable((range, cancellation) -> differences, "Before", "After");
  }

  static ComparisonTable ofRange(
      BiFunction<TimeRange, Cancellation, List<Difference>> differences) {
    return new ComparisonTable(differences, "Elsewhere", "In range");
  }

  @Override
  public Column column(String name) {
    return Column.named(
        name,
        Stream.concat(exportedColumns().stream(), shownColumns().stream()).distinct().toList());
  }

  @Override
  public List<Column> shownColumns() {
    return List.of(VERDICT, METRIC, toldBefore, toldAfter, TOLD_CHANGE, KIND, SUBJECT);
  }

  @Override
  public List<Column> exportedColumns() {
    return List.of(VERDICT, KIND, SUBJECT, METRIC, UNIT, BEFORE, AFTER, CHANGE, CHANCE);
  }

  @Override
  protected List<Difference> rows(TimeRange range, Cancellation cancellation) {
    return differences.apply(range, cancellation);
  }

  @Override
  protected long id(Difference row) {
    Subject subject = row.subject();
    return Integer.toUnsignedLong(
        Objects.hash(
            subject.kind().name(),
            subject.name(),
            row.metric().name(),
            subject.threads().stream().findFirst()));
  }

  @Override
  protected Optional<Details> details(Difference row) {
    return Optional.of(row);
  }

  @Override
  protected Column orderOf(Column column) {
    return switch (column.name()) {
      case "before_text" -> BEFORE;
      case "after_text" -> AFTER;
      case "change_text" -> CHANGE;
      default -> column;
    };
  }

  @Override
  protected void fill(CellsBuilder cell, Column column, Difference row) {
    Metric.Unit unit = row.metric().unit();
    switch (column.name()) {
      case "verdict" -> cell.add(row.verdict().word());
      case "kind" -> cell.add(row.subject().kind().name().toLowerCase(Locale.ROOT));
      case "subject" -> cell.add(row.subject().name());
      case "metric" -> cell.add(row.metric().title());
      case "unit" -> cell.add(unit.name().toLowerCase(Locale.ROOT));
      case "before" -> addDecimal(cell, row.before());
      case "after" -> addDecimal(cell, row.after());
      case "change_pct" -> cell.addPercent(row.changePercent());
      case "p_value" -> addDecimal(cell, row.chance());
      case "before_text" -> cell.add(told(row.before(), unit));
      case "after_text" -> cell.add(told(row.after(), unit));
      default -> cell.add(toldChange(row));
    }
  }

  private static void addDecimal(CellsBuilder cell, double value) {
    if (!Double.isNaN(value)) {
      cell.add(Math.round(value * 1e6));
    }
  }

  private static String told(double value, Metric.Unit unit) {
    return switch (unit) {
      case PERCENT -> String.format(Locale.ROOT, "%.1f%%", value);
      case BYTES -> Sizes.format(Math.round(value));
      case BYTES_PER_SECOND -> Sizes.format(Math.round(value)) + "/s";
      case COUNT -> threeDigits(value);
      case PER_MINUTE -> threeDigits(value) + "/min";
      case MILLISECONDS -> Durations.format(Math.round(value * Nanos.MILLISECOND));
    };
  }

  private static String threeDigits(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Between such values, a ratio would make much of nothing. */
  private static boolean isNextToNothing(Difference row) {
    double lower = Math.min(row.before(), row.after());
    double higher = Math.max(row.before(), row.after());
    Metric.Unit unit = row.metric().unit();
    boolean lookAlike = told(lower, unit).equals(told(higher, unit));
    return higher >= lower * (lookAlike ? 1.05 : 2);
  }

  private static String toldChange(Difference row) {
    if (row.verdict() == Verdict.SAME && isNextToNothing(row)) {
      return "";
    }
    if (row.before() == 0 || row.after() == 0) {
      return row.before() == 0 ? "new" : "gone";
    }
    long percent = Math.round(row.changePercent());
    return percent >= 200
        ? "×" + threeDigits(Math.round(row.after() / row.before() * 10) / 10.0)
        : (percent > 0 ? "+" : "") + percent + "%";
  }
}
