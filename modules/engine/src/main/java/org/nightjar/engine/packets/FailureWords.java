package org.nightjar.engine.packets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;

/** Reads what a failed reply says. */
final class FailureWords {
  private static final List<String> FIELDS =
      Arrays.stream(ReplyFailure.values()).flatMap(way -> way.messageField().stream()).toList();

  static final List<Column> COLUMNS =
      FIELDS.stream().map(field -> Column.of(field, field, Column.Type.TEXT, 5)).toList();

  private static final int MOST_BYTES = 400;

  private FailureWords() {}

  /**
   * The frame's last message, since notices come before an error, or else the code.
   *
   * @param messages the cells of {@link #COLUMNS}
   * @param codes those of the failure's own column, in which {@code value} showed it
   */
  static String of(ReplyFailure failure, List<Cells> messages, int row, Cells codes, int value) {
    return failure
        .messageField()
        .map(field -> messages.get(FIELDS.indexOf(field)))
        .filter(cells -> cells.endValue(row) > cells.firstValue(row))
        .map(cells -> text(cells, cells.endValue(row) - 1))
        .orElseGet(
            () ->
                failure.column().type() == Column.Type.TEXT
                    ? text(codes, value)
                    : failure.wordsFor(codes.number(value)));
  }

  private static String text(Cells cells, int value) {
    int start = cells.textStart(value);
    return new String(
        cells.textBytes(), start, Math.min(MOST_BYTES, cells.textEnd(value) - start), UTF_8);
  }
}
