package org.nightjar.engine.patterns;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.View;

/** The rows of a {@link PatternTable}. */
public final class PatternView implements View {
  private final PatternCounts counts;
  private final List<Tally.Entry> rows;
  private final long records;

  PatternView(PatternCounts counts, Predicate<Pattern> listed, Comparator<Tally.Entry> order) {
    this.counts = counts;
    this.records = counts.entries.stream().mapToLong(entry -> entry.sum().count).sum();
    this.rows =
        counts.entries.stream()
            .filter(entry -> listed.test(entry.pattern()))
            .sorted(
                order
                    .thenComparingLong(entry -> entry.sum().first)
                    .thenComparing(entry -> entry.pattern().template()))
            .toList();
  }

  public Patterns patterns() {
    return counts.patterns;
  }

  public Pattern pattern(int row) {
    return rows.get(row).pattern();
  }

  /** Whether at least half of a row's records are at its worst level. */
  public boolean isMostlyWorst(int row) {
    Tally.Sum sum = rows.get(row).sum();
    return 2 * sum.atWorst >= sum.count;
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public long total() {
    return Math.max(counts.entries.size(), counts.patterns.all().size() - 1);
  }

  @Override
  public double progress() {
    return counts.progress;
  }

  @Override
  public long id(int row) {
    return pattern(row).key();
  }

  @Override
  public OptionalInt rowOf(long id) {
    return IntStream.range(0, size()).filter(row -> id(row) == id).findFirst();
  }

  @Override
  public Page page(int first, int count, List<Column> columns) {
    PageBuilder page = new PageBuilder(columns);
    for (Tally.Entry entry : rows.subList(first, first + count)) {
      for (int column = 0; column < columns.size(); column++) {
        fill(page.cell(column), columns.get(column), entry.pattern(), entry.sum());
      }
      page.endRow();
    }
    return page.build();
  }

  private void fill(CellsBuilder cell, Column column, Pattern pattern, Tally.Sum sum) {
    if (column.equals(PatternTable.COUNT)) {
      cell.add(sum.count);
    } else if (column.equals(PatternTable.SHARE)) {
      cell.addPercent(100.0 * sum.count / records);
    } else if (column.equals(PatternTable.LEVEL) && sum.worst != Level.NONE) {
      cell.add(sum.worst.name());
    } else if (column.equals(PatternTable.WORST) && sum.worst != Level.NONE) {
      cell.add((sum.atWorst < sum.count ? sum.atWorst + " " : "") + sum.worst.name());
    } else if (column.equals(PatternTable.ERRORS)) {
      cell.add(sum.errors);
    } else if (column.type().isTime() && sum.first <= sum.last) {
      cell.add(column.equals(PatternTable.FIRST) ? sum.first : sum.last);
    } else if (column.equals(PatternTable.ID)) {
      cell.add(pattern.id());
    } else if (column.equals(PatternTable.TEMPLATE)) {
      cell.add(pattern.template());
    } else if (column.equals(PatternTable.EXAMPLE)) {
      cell.add(sum.example.get());
    }
  }

  @Override
  public Optional<Details> details(int row) {
    Pattern pattern = pattern(row);
    Tally.Sum sum = rows.get(row).sum();
    String mixed =
        sum.atWorst == sum.count
            ? ""
            : String.format(
                Locale.ROOT, "\n\n%s: %,d of %,d records.", sum.worst, sum.atWorst, sum.count);
    boolean varies = pattern.template().contains(Pattern.PLACEHOLDER);
    return Optional.of(
        new Details.Text(
            "Pattern " + pattern.id(),
            pattern.template() + mixed + (varies ? "\n\nFor example:\n" + sum.example.get() : "")));
  }
}
