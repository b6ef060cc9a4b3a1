package org.nightjar.engine.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Turns one file's stamps, in file order, into epoch nanoseconds. What a stamp leaves out comes
 * from the stamps before it: the year, the date, and which pass of the repeated autumn hour it is
 * in.
 */
public final class StampClock {
  /** The result for 29 February in a year that has none. */
  public static final long IMPOSSIBLE = Long.MIN_VALUE;

  /** How far a line may be out of order before it is taken for the repeated hour's second pass. */
  private static final long DISORDER = Nanos.MINUTE;

  private final ZoneRules rules;
  private int epochDay;
  private int year;
  private int month = Stamp.NONE;
  private long nanoOfDay = -1;
  private long previous = Long.MIN_VALUE;

  // Local times from steadyFrom up to steadyUntil have one offset, which spares asking the rules.
  private long steadyFrom;
  private long steadyUntil;
  private long steadyOffset;

  /** {@code firstDay} lends the first stamp its year or its date, if it has none. */
  public StampClock(ZoneId zone, LocalDate firstDay) {
    this.rules = zone.getRules();
    this.epochDay = (int) firstDay.toEpochDay();
    this.year = firstDay.getYear();
  }

  public long resolve(Stamp stamp) {
    int day =
        stamp.hasYear()
            ? stamp.epochDay
            : stamp.hasDate() ? inNearestYear(stamp) : onNearestDay(stamp);
    if (day == Stamp.NONE) {
      return IMPOSSIBLE;
    }
    if (stamp.hasYear() && day != epochDay) {
      year = LocalDate.ofEpochDay(day).getYear();
    }
    epochDay = day;
    month = stamp.month;
    nanoOfDay = stamp.nanoOfDay;
    long local = day * Nanos.DAY + stamp.nanoOfDay;
    previous = local - (stamp.hasOffset() ? stamp.offsetSeconds * Nanos.SECOND : offsetAt(local));
    return previous;
  }

  private int inNearestYear(Stamp stamp) {
    if (month != Stamp.NONE && month - stamp.month > 1) {
      year++;
    } else if (month == 1 && stamp.month == 12) {
      year--;
    }
    return EpochDays.of(year, stamp.month, stamp.day);
  }

  private int onNearestDay(Stamp stamp) {
    long step = nanoOfDay < 0 ? 0 : stamp.nanoOfDay - nanoOfDay;
    // Clocks go back by an hour in autumn, so only a longer step back is a new day.
    int day = epochDay + (step < -2 * Nanos.HOUR ? 1 : step > 23 * Nanos.HOUR ? -1 : 0);
    return day > EpochDays.of(EpochDays.LAST_YEAR, 12, 31) ? Stamp.NONE : day;
  }

  private long offsetAt(long local) {
    if (local >= steadyFrom && local < steadyUntil) {
      return steadyOffset;
    }
    LocalDateTime clock = Nanos.at(local, ZoneOffset.UTC).toLocalDateTime();
    ZoneOffsetTransition change = rules.getTransition(clock);
    if (change != null) {
      long before = nanos(change.getOffsetBefore());
      boolean secondPass = change.isOverlap() && local - before + DISORDER < previous;
      return secondPass ? nanos(change.getOffsetAfter()) : before;
    }
    ZoneOffset offset = rules.getOffset(clock);
    Instant instant = clock.toInstant(offset);
    ZoneOffsetTransition last = rules.previousTransition(instant.plusNanos(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    steadyOffset = nanos(offset);
    steadyFrom =
        last == null
            ? Long.MIN_VALUE
            : Nanos.of(last.getInstant()) + Math.max(steadyOffset, nanos(last.getOffsetBefore()));
    steadyUntil =
        next == null
            ? Long.MAX_VALUE
            : Nanos.of(next.getInstant()) + Math.min(steadyOffset, nanos(next.getOffsetAfter()));
    return steadyOffset;
  }

  private static long nanos(ZoneOffset offset) {
    return offset.getTotalSeconds() * Nanos.SECOND;
  }
}
