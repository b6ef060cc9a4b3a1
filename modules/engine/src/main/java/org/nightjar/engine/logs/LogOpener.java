package org.nightjar.engine.logs;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.logs.layout.LogLayout;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.StampClock;
import org.nightjar.engine.time.TimeRange;

/** Works out a log's layout, and then places it in time by what is known of when it was written. */
final class LogOpener {
  private final String name;
  private final LogBytes bytes;
  private final Timing timing;
  private final long modified;
  private final LogLayout layout;
  private final ZoneId zone;
  private final @Nullable FirstDay days;
  private TimeRange span = TimeRange.ALL;

  /** {@code modified} is when it was written, in epoch nanoseconds. */
  LogOpener(String name, LogBytes bytes, Timing timing, long modified) throws IOException {
    this(name, bytes, bytes.size(), timing, modified);
  }

  private LogOpener(String name, LogBytes bytes, long size, Timing timing, long modified)
      throws IOException {
    this.name = name;
    this.bytes = bytes;
    this.timing = timing;
    this.modified = modified;
    layout =
        LogLayout.of(
            (position, into) -> bytes.fill(position, into, 0, into.length),
            size,
            name,
            timing.timeFormat(),
            modified);
    zone = Objects.requireNonNullElse(timing.ownZone() ? null : layout.zone(), timing.zone());
    days = layout.timed() ? new FirstDay(bytes, layout, zone) : null;
  }

  /** Whether its stamps say their own offset, so that no zone moves them. */
  boolean namesZone() {
    return days != null && days.hasOffset;
  }

  /** The same log, read by another format or by none. */
  LogOpener withFormat(@Nullable String format) throws IOException {
    return new LogOpener(name, bytes, timing.withTimeFormat(format), modified);
  }

  /** The same log, which has just grown, worked out again from its first {@code size} bytes. */
  LogOpener grownTo(long size) throws IOException {
    return new LogOpener(name, bytes, size, timing, Nanos.of(Instant.now()));
  }

  boolean isTimed() {
    return layout.timed();
  }

  /** Whether its times name no zone of their own. */
  boolean dependsOnZone() throws IOException {
    return days != null
        && !days.isElapsed
        && new FirstDay(bytes, layout, ZoneOffset.UTC).span(LocalDate.EPOCH).start()
            != new FirstDay(bytes, layout, ZoneOffset.ofHours(1)).span(LocalDate.EPOCH).start();
  }

  /** After it was placed: from its start to its end if its stamps lack a year, else all of time. */
  TimeRange span() {
    return span;
  }

  /** For a file read by itself. */
  Log alone() throws IOException {
    return between(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** For a file of a rotated set, which lies between the end of one and the start of another. */
  Log between(long after, long before) throws IOException {
    if (days == null) {
      return placed(
          LocalDate.EPOCH,
          0,
          bytes.size() == 0
              ? null
              : "No timestamps were recognised in "
                  + name
                  + ", so it is shown as text without times; if it has them, give their format "
                  + ReadOptions.TIME_FORMAT_HINT
                  + ".");
    }
    Optional<LocalDate> given = days.spelledOut().or(this::givenYear);
    if (given.isPresent()) {
      boolean goesOn = after != Long.MIN_VALUE && days.spelledOut().isEmpty() && !days.isElapsed;
      return placed(goesOn ? days.startingFrom(after) : given.get(), 0, null);
    }
    if (days.isElapsed) {
      return placed(
          LocalDate.EPOCH,
          modified - days.span(LocalDate.EPOCH).end(),
          name
              + " has only times since a start, so it is taken to end at its modification time; --shift moves it.");
    }
    LocalDate firstDay = days.endingBy(Math.min(modified, before));
    if (firstDay.getYear() < 1970) {
      throw new InputException(
          name
              + " has no years, and neither its dates nor its modification time tell them; give --year.");
    }
    return placed(
        firstDay,
        0,
        days.hasDate
            ? name
                + " has no years, so by its modification time it is taken to start in "
                + firstDay.getYear()
                + "; --year gives another."
            : name
                + " has no dates, so by its modification time it is taken to start on "
                + firstDay
                + ".");
  }

  /** For a recorded log with stamps, whose first bytes arrived at a known time. */
  Log startingNear(long arrival) throws IOException {
    FirstDay known = Objects.requireNonNull(days);
    if (known.isElapsed) {
      return placed(LocalDate.EPOCH, arrival - known.span(LocalDate.EPOCH).start(), null);
    }
    return placed(
        known.spelledOut().or(this::givenYear).orElseGet(() -> known.nearest(arrival)), 0, null);
  }

  Log timedBy(Supplier<Timekeeper> timekeepers) {
    return new Log(name, bytes, layout, timekeepers, timing, List.of());
  }

  private Optional<LocalDate> givenYear() {
    return Optional.ofNullable(timing.year()).map(year -> LocalDate.of(year, 1, 1));
  }

  private Log placed(LocalDate firstDay, long shift, @Nullable String assumption)
      throws IOException {
    List<String> assumptions = new ArrayList<>(layout.assumptions());
    if (assumption != null) {
      assumptions.add(assumption);
    }
    if (days != null) {
      if (!(bytes instanceof RecordedBytes)) {
        notePreamble(days.firstOffset, assumptions);
      }
      if (!days.hasYear && !days.isElapsed) {
        span = new TimeRange(days.span(firstDay).start(), days.span(firstDay).end());
      }
    }
    return new Log(
        name,
        bytes,
        layout,
        () -> new Timekeeper.ByStamps(new StampClock(zone, firstDay, layout.newestFirst())),
        new Timing(
            zone, timing.ownZone(), timing.shift() + shift, timing.year(), timing.timeFormat()),
        List.copyOf(assumptions));
  }

  private void notePreamble(long firstStamp, List<String> assumptions) throws IOException {
    byte[] before = new byte[(int) Math.min(firstStamp - layout.firstRecord(), Chunk.USUAL_BYTES)];
    if (Bytes.hasText(before, 0, bytes.fill(layout.firstRecord(), before, 0, before.length))) {
      assumptions.add(
          "The text before the first timestamp in " + name + " is shown without a time.");
    }
  }
}
