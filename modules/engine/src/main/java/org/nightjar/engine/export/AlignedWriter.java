package org.nightjar.engine.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;

/** Aligned columns for people. Widths come from the first page and widen if later pages need it. */
final class AlignedWriter implements PageWriter {
  private static final int WIDEST_PADDING = 45;
  private static final int GAP = 2;

  private final List<Column> columns;
  private final SpelledPage spelled;
  private final OutputStream out;
  private final int[] widths;
  private final boolean[] toTheRight;
  private int[] lengths = new int[0];
  private byte[] lines = new byte[0];
  private boolean headed;

  AlignedWriter(List<Column> columns, Spelling spelling, OutputStream out) {
    this.columns = columns;
    this.spelled = new SpelledPage(spelling, /* keepingLastLines= */ true);
    this.out = out;
    this.widths = new int[columns.size()];
    this.toTheRight = new boolean[columns.size()];
    for (int column = 0; column < widths.length; column++) {
      widths[column] = columns.get(column).label().length();
      toTheRight[column] = columns.get(column).type().isNumber();
    }
  }

  @Override
  public void write(Page page) throws IOException {
    spelled.spell(page);
    if (lengths.length < page.rows() * widths.length) {
      lengths = new int[page.rows() * widths.length];
    }
    for (int row = 0; row < page.rows(); row++) {
      measure(row);
    }
    head();
    int room = spelled.length() + page.rows() * (Arrays.stream(widths).sum() + GAP * widths.length);
    if (lines.length < room) {
      lines = new byte[room + room / 4];
    }
    Arrays.fill(lines, 0, room, (byte) ' ');
    int at = 0;
    for (int row = 0; row < page.rows(); row++) {
      at = layOut(row, at);
    }
    out.write(lines, 0, at);
  }

  private void measure(int row) {
    byte[] bytes = spelled.bytes();
    for (int column = 0; column < widths.length; column++) {
      boolean padded = toTheRight[column] || column < widths.length - 1;
      int cell = row * widths.length + column;
      int end = padded ? spelled.end(cell) : 0;
      int characters = 0;
      for (int i = spelled.start(cell); i < end; i++) {
        characters += (bytes[i] & 0xc0) == 0x80 ? 0 : 1;
      }
      lengths[cell] = characters;
      widths[column] = Math.max(widths[column], Math.min(WIDEST_PADDING, characters));
    }
  }

  /** Copies a row's cells among the spaces from {@code start} on, and returns where it ends. */
  private int layOut(int row, int start) {
    int at = start;
    int filledTo = start;
    for (int column = 0; column < widths.length; column++) {
      int cell = row * widths.length + column;
      int size = spelled.end(cell) - spelled.start(cell);
      int padding = Math.max(0, widths[column] - lengths[cell]);
      if (size > 0) {
        int to = toTheRight[column] ? at + padding : at;
        System.arraycopy(spelled.bytes(), spelled.start(cell), lines, to, size);
        filledTo = to + size;
      }
      at += size + padding + GAP;
    }
    lines[filledTo] = '\n';
    return filledTo + 1;
  }

  private void head() throws IOException {
    if (headed) {
      return;
    }
    headed = true;
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String label = columns.get(column).label();
      String padding = " ".repeat(widths[column] - label.length());
      line.append(toTheRight[column] ? padding : label)
          .append(toTheRight[column] ? label : padding)
          .append(" ".repeat(GAP));
    }
    out.write(line.toString().stripTrailing().getBytes(UTF_8));
    out.write('\n');
  }

  @Override
  public void flush() throws IOException {
    head();
    out.flush();
  }
}
