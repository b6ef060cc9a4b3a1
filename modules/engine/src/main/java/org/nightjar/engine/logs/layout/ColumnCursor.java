package org.nightjar.engine.logs.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;

/** The cells of a row of CSV, or of a W3C or Zeek log, named by their header. */
final class ColumnCursor extends FieldCursor {
  private static final byte QUOTE = '"';

  private final byte separator;
  private final List<byte[][]> headers;
  private final boolean directives;
  private final byte[][] leadingNames;
  private byte[][] names;
  private int column;
  private boolean ended;

  /**
   * @param headers several if the columns change on the way; a row's length tells which is its own
   * @param directives whether lines that start with # are not rows, and "-" is no value
   */
  ColumnCursor(byte separator, List<byte[][]> headers, boolean directives) {
    this.separator = separator;
    this.headers = headers;
    this.directives = directives;
    this.names = headers.get(0);
    this.leadingNames = Arrays.copyOf(names, Math.min(2, names.length));
  }

  /** A row's cells, empty ones included. */
  static List<String> split(byte separator, byte[] text, int start, int end) {
    ColumnCursor cursor = unnamed(separator, text, start, end);
    List<String> cells = new ArrayList<>();
    Slice cell = new Slice();
    while (cursor.nextCell()) {
      cursor.value(cell);
      cells.add(cell.toString().strip());
    }
    return cells;
  }

  /** Beyond the end of its first line if a quoted cell has several. */
  static int endOfRow(byte separator, byte[] text, int start) {
    ColumnCursor cursor = unnamed(separator, text, start, text.length);
    cursor.next();
    return cursor.at;
  }

  private static ColumnCursor unnamed(byte separator, byte[] text, int start, int end) {
    ColumnCursor cursor = new ColumnCursor(separator, List.<byte[][]>of(new byte[0][]), false);
    cursor.reset(text, start, end);
    return cursor;
  }

  @Override
  boolean claims(byte[] text, int start, int lineEnd) {
    return start < lineEnd && !(directives && text[start] == '#');
  }

  /** It has a cell for each column, or ends inside a quoted one, and is not the header again. */
  @Override
  boolean outlinesRecord(byte[] text, int start, int lineEnd) {
    reset(text, start, lineEnd);
    int cells = 0;
    int named = 0;
    for (; nextCell(); cells++) {
      if (cells < names.length
          && Arrays.equals(text, valueStart, valueEnd, names[cells], 0, names[cells].length)) {
        named++;
      }
    }
    boolean whole = cells >= headers.get(0).length || (cells > 1 && quoted && valueEnd == lineEnd);
    return whole && named < 2 && Bytes.hasText(text, start, lineEnd);
  }

  @Override
  boolean spansLines(byte[] text, int start, int lineEnd) {
    return !directives && Bytes.contains(QUOTE, text, start, lineEnd);
  }

  @Override
  void reset(byte[] text, int from, int end) {
    if (directives) {
      restart(text, from, end);
      int cells = 0;
      while (nextCell()) {
        cells++;
      }
      // Under another row's header its cells would get wrong names, so only the time keeps its own.
      names = leadingNames;
      for (byte[][] header : headers) {
        names = header.length == cells ? header : names;
      }
    }
    restart(text, from, end);
  }

  private void restart(byte[] text, int from, int end) {
    super.reset(text, from, end);
    column = 0;
    ended = false;
  }

  @Override
  public boolean next() {
    while (nextCell()) {
      int index = column++;
      boolean absent =
          valueEnd == valueStart
              || (directives && valueEnd == valueStart + 1 && bytes[valueStart] == '-');
      if (index < names.length && !absent) {
        key.set(names[index], 0, names[index].length);
        return true;
      }
    }
    return false;
  }

  private boolean nextCell() {
    if (ended) {
      return false;
    }
    skipSpaces();
    if (separator == ' ' && atRowEnd()) {
      return false;
    }
    quoted = Ascii.at(bytes, at, limit) == QUOTE;
    valueStart = quoted ? at + 1 : at;
    if (quoted) {
      valueEnd = closingQuote();
      at = Math.min(valueEnd + 1, limit);
    }
    while (!atRowEnd() && bytes[at] != separator) {
      at++;
    }
    if (!quoted) {
      valueEnd = at;
      while (valueEnd > valueStart && bytes[valueEnd - 1] == ' ') {
        valueEnd--;
      }
    }
    ended = atRowEnd();
    at += ended ? 0 : 1;
    return true;
  }

  private void skipSpaces() {
    while (at < limit && bytes[at] == ' ') {
      at++;
    }
  }

  private boolean atRowEnd() {
    return at >= limit || bytes[at] == '\n' || bytes[at] == '\r';
  }

  private int closingQuote() {
    int quote = Bytes.find(QUOTE, bytes, valueStart, limit);
    while (Ascii.at(bytes, quote + 1, limit) == QUOTE) {
      quote = Bytes.find(QUOTE, bytes, quote + 2, limit);
    }
    return quote;
  }

  @Override
  public void value(Slice value) {
    if (!quoted || !Bytes.contains(QUOTE, bytes, valueStart, valueEnd)) {
      value.set(bytes, valueStart, valueEnd);
      return;
    }
    value.clear();
    for (int from = valueStart; from < valueEnd; ) {
      int afterQuote = Math.min(Bytes.find(QUOTE, bytes, from, valueEnd) + 1, valueEnd);
      value.append(bytes, from, afterQuote);
      from = afterQuote + 1;
    }
  }
}
