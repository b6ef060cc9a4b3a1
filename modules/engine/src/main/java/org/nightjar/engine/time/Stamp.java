package org.nightjar.engine.time;

/**
 * What a {@link StampParser} read. The caller owns one and reuses it, which is how parsing
 * allocates nothing and shares nothing between threads.
 */
public final class Stamp {
  static final int NONE = Integer.MIN_VALUE;

  // The low bits of form() tell what the stamp leaves out, and the rest are its offset.
  static final int WHOLE = 0;
  static final int NO_YEAR = 1;
  static final int NO_DATE = 2;
  static final int ELAPSED = 3;
  static final int KIND_BITS = 2;
  static final int NO_OFFSET = 1 << 20;
  static final int DAYS_PER_MONTH = 32;

  private static final int A_LEAP_YEAR = 2000;
  private static final int[] FRACTION_SCALES = {
    0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };

  int kind;
  int epochDay;
  int month;
  int day;
  long nanoOfDay;
  int offsetSeconds;
  int commaDigits;
  int start;
  int end;

  /** Tells whether the date exists. */
  boolean setDate(int year, int monthOfYear, int dayOfMonth) {
    kind = WHOLE;
    epochDay = EpochDays.of(year, monthOfYear, dayOfMonth);
    return epochDay != NONE;
  }

  /** Tells whether the date exists in any year. */
  boolean setDateWithoutYear(int monthOfYear, int dayOfMonth) {
    kind = NO_YEAR;
    month = monthOfYear;
    day = dayOfMonth;
    epochDay = month * DAYS_PER_MONTH + day;
    return EpochDays.of(A_LEAP_YEAR, month, day) != NONE;
  }

  void setNoDate() {
    kind = NO_DATE;
    epochDay = 0;
  }

  /** Tells whether the time exists. */
  boolean setClock(int hour, int minute, int second) {
    nanoOfDay = (hour * 3600 + minute * 60 + second) * Nanos.SECOND;
    return (hour | minute | second | (23 - hour) | (59 - minute) | (59 - second)) >= 0;
  }

  /** Adds the digits that follow a decimal point. */
  void addFraction(byte[] bytes, int at, int digitsEnd) {
    int digits = Math.min(digitsEnd - at, 9);
    nanoOfDay += Ascii.number(bytes, at, at + digits) * FRACTION_SCALES[digits];
  }

  /** The index of the stamp's first byte. */
  public int start() {
    return start;
  }

  /** The index after the stamp's last byte. */
  public int end() {
    return end;
  }

  /** Gives the stamp's place in its line, when it was read from a copy. */
  public void moveTo(int newStart, int newEnd) {
    start = newStart;
    end = newEnd;
  }

  public boolean hasYear() {
    return kind == WHOLE;
  }

  public boolean hasDate() {
    return kind <= NO_YEAR;
  }

  /** Whether it counts from the start of a program or a machine. */
  public boolean isElapsed() {
    return kind == ELAPSED;
  }

  public boolean hasOffset() {
    return offsetSeconds != NONE;
  }

  /** How many digits were read as a fraction after a comma. */
  public int commaDigits() {
    return commaDigits;
  }

  /**
   * Epoch nanoseconds, reading it as UTC if it has no offset. For a stamp without a year, a number
   * that only orders it among its like.
   */
  public long epochNanos() {
    return local() - (hasOffset() ? offsetSeconds * Nanos.SECOND : 0);
  }

  /** With {@link #form}, all that a {@link StampClock} needs, for keeping stamps in arrays. */
  public long local() {
    return epochDay * Nanos.DAY + nanoOfDay;
  }

  public int form() {
    return ((hasOffset() ? offsetSeconds : NO_OFFSET) << KIND_BITS) | kind;
  }

  /** Takes a number of nanoseconds as the part of the second, if it is one. */
  public void addNanos(long nanos) {
    nanoOfDay += nanos >= 0 && nanos < Nanos.SECOND ? nanos : 0;
  }
}
