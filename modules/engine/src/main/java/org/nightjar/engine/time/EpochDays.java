package org.nightjar.engine.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.chrono.IsoChronology;

/** Dates as days since 1970, by table, for the years whose nanoseconds fit a long with room. */
final class EpochDays {
  static final int FIRST_YEAR = 1969;
  static final int LAST_YEAR = 2199;

  private static final int[] MONTH_STARTS = new int[(LAST_YEAR - FIRST_YEAR + 1) * 12 + 1];

  static {
    Month[] months = Month.values();
    MONTH_STARTS[0] = (int) LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
    for (int i = 1; i < MONTH_STARTS.length; i++) {
      boolean leap = IsoChronology.INSTANCE.isLeapYear(FIRST_YEAR + (i - 1L) / 12);
      MONTH_STARTS[i] = MONTH_STARTS[i - 1] + months[(i - 1) % 12].length(leap);
    }
  }

  private EpochDays() {}

  static boolean isInRange(int epochDay) {
    return epochDay >= MONTH_STARTS[0] && epochDay < MONTH_STARTS[MONTH_STARTS.length - 1];
  }

  /** {@link Stamp#NONE} for a date that does not exist or is out of range. */
  static int of(int year, int month, int day) {
    if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12 || day < 1) {
      return Stamp.NONE;
    }
    int index = (year - FIRST_YEAR) * 12 + month - 1;
    int epochDay = MONTH_STARTS[index] + day - 1;
    return epochDay < MONTH_STARTS[index + 1] ? epochDay : Stamp.NONE;
  }
}
