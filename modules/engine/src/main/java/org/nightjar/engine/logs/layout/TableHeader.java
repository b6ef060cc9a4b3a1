package org.nightjar.engine.logs.layout;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.Ascii;

/**
 * The header of a log that is a table: CSV with any usual separator, W3C, or Zeek.
 *
 * @param names several lists if the columns change on the way
 * @param firstRow the index of the sample's first line after the header
 */
record TableHeader(
    String kind, byte separator, List<List<String>> names, boolean directives, int firstRow) {
  private static final int LINES_SEARCHED = 30;
  private static final int LONGEST_NAME = 64;
  private static final String FIELDS = "#fields";

  /** PostgreSQL's csvlog has no header; later versions add columns at the end. */
  private static final List<String> POSTGRES =
      List.of(
          ("log_time user_name database_name process_id connection_from session_id session_line_num"
                  + " command_tag session_start_time virtual_transaction_id transaction_id"
                  + " error_severity sql_state_code message detail hint internal_query"
                  + " internal_query_pos context query query_pos location application_name"
                  + " backend_type leader_pid query_id")
              .split(" ", -1));

  static @Nullable TableHeader find(Sample sample) {
    int searched = Math.min(LINES_SEARCHED, sample.lines.size());
    for (int index = 0; index < searched; index++) {
      Sample.Line line = sample.lines.get(index);
      if (sample.string(line).regionMatches(true, 0, FIELDS, 0, FIELDS.length())) {
        return directives(sample, index);
      }
      if (beginsWithNumber(sample, line)) {
        return index == 0 ? postgres(sample) : null;
      }
      for (byte separator : new byte[] {'\t', ',', ';', '|'}) {
        if (Bytes.contains(separator, sample.text, line.start(), line.end())) {
          List<String> names = ColumnCursor.split(separator, sample.text, line.start(), line.end());
          if (areNames(names) && rowsFit(sample, index + 1, separator, names.size())) {
            return new TableHeader("CSV", separator, List.of(unique(names)), false, index + 1);
          }
        }
      }
    }
    return null;
  }

  /** Nothing above a header does, and it spares most logs the search. */
  private static boolean beginsWithNumber(Sample sample, Sample.Line line) {
    int at = StampSurvey.valueStart(sample.text, line.start(), line.end());
    return Ascii.afterDigits(sample.text, at, line.end()) >= at + 2
        && Bytes.contains((byte) ':', sample.text, at, Math.min(line.end(), at + 20));
  }

  private static boolean areNames(List<String> cells) {
    int named = 0;
    for (String cell : cells) {
      boolean hasNumber = cell.chars().filter(Character::isDigit).count() > 4;
      if (cell.length() > LONGEST_NAME
          || hasNumber
          || cell.contains("=")
          || cell.contains("{")
          || (!cell.isEmpty() && cell.chars().noneMatch(c -> Character.isLetter(c) || c == '#'))) {
        return false;
      }
      named += cell.isEmpty() ? 0 : 1;
    }
    return named >= 2 && named * 2 >= cells.size();
  }

  /** Whether the next row is no header itself, and most rows have about as many cells. */
  private static boolean rowsFit(Sample sample, int first, byte separator, int columns) {
    int rows = 0;
    int fitting = 0;
    int rowEnd = 0;
    for (Sample.Line line :
        sample.lines.subList(first, Math.min(first + LINES_SEARCHED, sample.lines.size()))) {
      if (line.start() >= rowEnd && sample.hasText(line)) {
        List<String> cells =
            ColumnCursor.split(separator, sample.text, line.start(), sample.text.length);
        if (rows++ == 0 && areNames(cells)) {
          return false;
        }
        fitting += cells.size() >= Math.max(2, columns * 2 / 3) ? 1 : 0;
        rowEnd = ColumnCursor.endOfRow(separator, sample.text, line.start());
      }
    }
    return fitting > 0 && fitting * 3 >= rows;
  }

  private static List<String> unique(List<String> cells) {
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      names.add(cell.isEmpty() || names.contains(cell) ? "column" + (names.size() + 1) : cell);
    }
    return names;
  }

  private static @Nullable TableHeader postgres(Sample sample) {
    List<String> cells = ColumnCursor.split((byte) ',', sample.text, 0, sample.text.length);
    int level = POSTGRES.indexOf("error_severity");
    return cells.size() > POSTGRES.indexOf("location")
            && cells.get(level).matches("[A-Z]+\\d?")
            && cells.get(level + 1).length() == 5
        ? new TableHeader("PostgreSQL CSV", (byte) ',', List.of(POSTGRES), false, 0)
        : null;
  }

  private static TableHeader directives(Sample sample, int index) {
    Set<List<String>> names = new LinkedHashSet<>();
    for (Sample.Line line : sample.lines) {
      String text = sample.string(line);
      if (text.regionMatches(true, 0, FIELDS, 0, FIELDS.length())) {
        names.add(
            List.of(
                text.substring(FIELDS.length())
                    .replaceFirst("^:", "")
                    .strip()
                    .split("[\\s,]+", -1)));
      }
    }
    int first = index;
    while (first < sample.lines.size() && sample.text[sample.lines.get(first).start()] == '#') {
      first++;
    }
    String row = sample.string(sample.lines.get(Math.min(first, sample.lines.size() - 1)));
    char separator =
        row.contains("\t")
            ? '\t'
            : sample.string(sample.lines.get(index)).contains(",") ? ',' : ' ';
    return new TableHeader("W3C", (byte) separator, List.copyOf(names), true, first);
  }

  FieldCursor cursor() {
    return new ColumnCursor(separator, names.stream().map(Role::encode).toList(), directives);
  }
}
