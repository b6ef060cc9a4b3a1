package org.nightjar.engine.table;

/** One column's values for a page of rows, packed. A row has no value, one or several. */
public final class Cells {
  private final int[] rowEnds;
  private final long[] numbers;
  private final byte[] text;
  private final int[] textEnds;

  /**
   * Takes the arrays over. They may be longer than what they hold.
   *
   * @param rowEnds per row, how many values it and the rows before it have
   * @param text valid UTF-8
   */
  public Cells(int[] rowEnds, long[] numbers, byte[] text, int[] textEnds) {
    this.rowEnds = rowEnds;
    this.numbers = numbers;
    this.text = text;
    this.textEnds = textEnds;
  }

  /** A row's values are those from {@code firstValue} up to {@code endValue}. */
  public int firstValue(int row) {
    return row == 0 ? 0 : rowEnds[row - 1];
  }

  public int endValue(int row) {
    return rowEnds[row];
  }

  public long number(int value) {
    return numbers[value];
  }

  /** All text values end to end. Not to be changed. */
  public byte[] textBytes() {
    return text;
  }

  public int textStart(int value) {
    return value == 0 ? 0 : textEnds[value - 1];
  }

  public int textEnd(int value) {
    return textEnds[value];
  }
}
