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

  private static final int STRAY_RATIO = 100;
  private static final long NO_STAMP = Long.MIN_VALUE;

  private final ZoneRules rules;
  private final int firstDay;
  private long previous = Long.MIN_VALUE;

  // The local times of the last two stamps.
  private long latest = NO_STAMP;
  private long beforeLatest = NO_STAMP;

  // Local times from steadyFrom up to steadyUntil have one offset, which spares asking the rules.
  private long steadyFrom;
  private long steadyUntil;
  private long steadyOffset;

  /** {@code firstDay} lends the first stamp its year or its date, if it has none. */
  public StampClock(ZoneId zone, LocalDate firstDay) {
    this.rules = zone.getRules();
    this.firstDay = (int) firstDay.toEpochDay();
  }

  public long resolve(Stamp stamp) {
    long local = stamp.hasYear() ? stamp.epochDay * Nanos.DAY + stamp.nanoOfDay : complete(stamp);
    if (local == IMPOSSIBLE) {
      return IMPOSSIBLE;
    }
    beforeLatest = latest;
    latest = local;
    previous = local - (stamp.hasOffset() ? stamp.offsetSeconds * Nanos.SECOND : offsetAt(local));
    return previous;
  }

  private long complete(Stamp stamp) {
    if (latest == NO_STAMP) {
      return on(
          stamp.hasDate()
              ? EpochDays.of(LocalDate.ofEpochDay(firstDay).getYear(), stamp.month, stamp.day)
              : firstDay,
          stamp);
    }
    long next = following(latest, stamp);
    if (beforeLatest == NO_STAMP || next == IMPOSSIBLE || next - latest < Nanos.HOUR) {
      return next;
    }
    // If it fits the stamp before the latest far better, the latest was a stray.
    long resumed = following(beforeLatest, stamp);
    return resumed != IMPOSSIBLE && Math.abs(resumed - beforeLatest) < (next - latest) / STRAY_RATIO
        ? resumed
        : next;
  }

  private static long following(long local, Stamp stamp) {
    int day = (int) Math.floorDiv(local, Nanos.DAY);
    if (stamp.hasDate()) {
      LocalDate date = LocalDate.ofEpochDay(day);
      int monthsBack = date.getMonthValue() - stamp.month;
      return on(
          EpochDays.of(
              date.getYear() + (monthsBack > 1 ? 1 : monthsBack == -11 ? -1 : 0),
              stamp.month,
              stamp.day),
          stamp);
    }
    long step = stamp.nanoOfDay - Math.floorMod(local, Nanos.DAY);
    // Clocks go back by an hour in autumn, so only a longer step back is a new day.
    return on(day + (step < -2 * Nanos.HOUR ? 1 : step > 23 * Nanos.HOUR ? -1 : 0), stamp);
  }

  private static long on(int epochDay, Stamp stamp) {
    return EpochDays.isInRange(epochDay) ? epochDay * Nanos.DAY + stamp.nanoOfDay : IMPOSSIBLE;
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
