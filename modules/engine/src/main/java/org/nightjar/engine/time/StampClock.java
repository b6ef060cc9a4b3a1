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

  private final ZoneId zone;
  private final ZoneRules rules;
  private final LocalDate firstDay;
  private final int direction;
  private final long origin;
  private long previous = NO_STAMP;

  // What was added to the last stamp without a year, which spares its day's others the calendar.
  private long latestDate = -1;
  private long lent;

  // The local times of the last two stamps.
  private long latest = NO_STAMP;
  private long beforeLatest = NO_STAMP;

  // Local times from steadyFrom up to steadyUntil have one offset, which spares asking the rules.
  private long steadyFrom;
  private long steadyUntil;
  private long steadyOffset;

  /** {@code firstDay} lends the first stamp its year or its date, if it has none. */
  public StampClock(ZoneId zone, LocalDate firstDay) {
    this(zone, firstDay, /* newestFirst= */ false);
  }

  /** Elapsed times count from the start of {@code firstDay}. */
  public StampClock(ZoneId zone, LocalDate firstDay, boolean newestFirst) {
    this.zone = zone;
    this.rules = zone.getRules();
    this.firstDay = firstDay;
    this.direction = newestFirst ? -1 : 1;
    this.origin = Nanos.of(firstDay.atStartOfDay(zone).toInstant());
  }

  /** A clock that goes on from where this one is. */
  public StampClock copy() {
    StampClock copy = new StampClock(zone, firstDay, direction < 0);
    copy.previous = previous;
    copy.latest = latest;
    copy.beforeLatest = beforeLatest;
    return copy;
  }

  /** Whether a stamp, kept as for {@link #resolve(long, int)}, needs none before it. */
  public static boolean standsAlone(long stamp, int form, ZoneId zone) {
    return (form & ((1 << Stamp.KIND_BITS) - 1)) == Stamp.WHOLE
        && (form >> Stamp.KIND_BITS != Stamp.NO_OFFSET
            || zone.getRules().getTransition(Nanos.at(stamp, ZoneOffset.UTC).toLocalDateTime())
                == null);
  }

  public long resolve(Stamp stamp) {
    return resolve(stamp.local(), stamp.form());
  }

  /** For a time of day that was read without a {@link StampParser}. */
  public long resolveTimeOfDay(long nanoOfDay) {
    return resolve(nanoOfDay, (Stamp.NO_OFFSET << Stamp.KIND_BITS) | Stamp.NO_DATE);
  }

  /** For a stamp kept as its {@link Stamp#local} and {@link Stamp#form}. */
  public long resolve(long stamp, int form) {
    int kind = form & ((1 << Stamp.KIND_BITS) - 1);
    if (kind == Stamp.ELAPSED) {
      return origin + stamp;
    }
    long local = kind == Stamp.WHOLE ? stamp : complete(stamp, kind == Stamp.NO_YEAR);
    if (local == IMPOSSIBLE) {
      return IMPOSSIBLE;
    }
    beforeLatest = latest;
    latest = local;
    int offset = form >> Stamp.KIND_BITS;
    previous = local - (offset == Stamp.NO_OFFSET ? offsetAt(local) : offset * Nanos.SECOND);
    return previous;
  }

  private long complete(long stamp, boolean dated) {
    if (latest == NO_STAMP) {
      return dated ? inYear(firstDay.getYear(), stamp) : on((int) firstDay.toEpochDay(), stamp);
    }
    if (dated && stamp / Nanos.DAY == latestDate && Math.abs(stamp + lent - latest) < Nanos.HOUR) {
      return stamp + lent;
    }
    long next = following(latest, stamp, dated);
    long ahead = (next - latest) * direction;
    if (beforeLatest != NO_STAMP && next != IMPOSSIBLE && ahead >= Nanos.HOUR) {
      // If it fits the stamp before the latest far better, the latest was a stray.
      long resumed = following(beforeLatest, stamp, dated);
      if (resumed != IMPOSSIBLE && Math.abs(resumed - beforeLatest) < ahead / STRAY_RATIO) {
        next = resumed;
      }
    }
    if (dated && next != IMPOSSIBLE) {
      latestDate = stamp / Nanos.DAY;
      lent = next - stamp;
    }
    return next;
  }

  private long following(long local, long stamp, boolean dated) {
    int day = (int) Math.floorDiv(local, Nanos.DAY);
    if (dated) {
      LocalDate date = LocalDate.ofEpochDay(day);
      int monthsBack = (date.getMonthValue() - month(stamp)) * direction;
      int years = monthsBack > 1 ? 1 : monthsBack == -11 ? -1 : 0;
      return inYear(date.getYear() + years * direction, stamp);
    }
    long step = (stamp - Math.floorMod(local, Nanos.DAY)) * direction;
    // Clocks go back by an hour in autumn, so only a longer step back is a new day.
    int days = step < -2 * Nanos.HOUR ? 1 : step > 23 * Nanos.HOUR ? -1 : 0;
    return on(day + days * direction, stamp);
  }

  private static int month(long stamp) {
    return (int) (stamp / Nanos.DAY / Stamp.DAYS_PER_MONTH);
  }

  private static long inYear(int year, long stamp) {
    int day = (int) (stamp / Nanos.DAY % Stamp.DAYS_PER_MONTH);
    return on(EpochDays.of(year, month(stamp), day), stamp % Nanos.DAY);
  }

  private static long on(int epochDay, long nanoOfDay) {
    return EpochDays.isInRange(epochDay) ? epochDay * Nanos.DAY + nanoOfDay : IMPOSSIBLE;
  }

  private long offsetAt(long local) {
    if (local >= steadyFrom && local < steadyUntil) {
      return steadyOffset;
    }
    LocalDateTime clock = Nanos.at(local, ZoneOffset.UTC).toLocalDateTime();
    ZoneOffsetTransition change = rules.getTransition(clock);
    if (change != null) {
      long before = nanos(change.getOffsetBefore());
      long after = nanos(change.getOffsetAfter());
      boolean secondPass =
          direction > 0
              ? local - before + DISORDER < previous
              : previous == NO_STAMP || local - after - DISORDER <= previous;
      return change.isOverlap() && secondPass ? after : before;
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
