package org.nightjar.engine.time;

/**
 * What {@link TimestampParser} read. The caller owns one and reuses it, which is how parsing
 * allocates nothing and shares nothing between threads.
 */
public final class Stamp {
  static final int NONE = Integer.MIN_VALUE;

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
    month = monthOfYear;
    day = dayOfMonth;
    epochDay = EpochDays.of(year, month, day);
    return hasYear();
  }

  /** Tells whether the time exists. */
  boolean setClock(int hour, int minute, int second) {
    nanoOfDay = (hour * 3600 + minute * 60 + second) * Nanos.SECOND;
    return (hour | minute | second | (23 - hour) | (59 - minute) | (59 - second)) >= 0;
  }

  /** The index of the stamp's first byte. */
  public int start() {
    return start;
  }

  /** The index after the stamp's last byte. */
  public int end() {
    return end;
  }

  public boolean hasYear() {
    return epochDay != NONE;
  }

  public boolean hasDate() {
    return month != NONE;
  }

  public boolean hasOffset() {
    return offsetSeconds != NONE;
  }

  /** How many digits were read as a fraction after a comma. */
  public int commaDigits() {
    return commaDigits;
  }

  /** For a stamp with a year: epoch nanoseconds, reading it as UTC if it has no offset. */
  public long epochNanos() {
    return epochDay * Nanos.DAY + nanoOfDay - (hasOffset() ? offsetSeconds * Nanos.SECOND : 0);
  }
}
