package org.nightjar.engine.logs;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampClock;

/** Works out the year or the date that a log's stamps leave out. */
final class FirstDay {
  /** A log's last stamp may be this much after its file's time: clocks and zones differ. */
  private static final long SLACK = Nanos.HOUR;

  private final LogBytes bytes;
  private final byte lineEnd;
  private final StampFinder stamps;
  private final Timing timing;
  private final Stamp first = new Stamp();

  FirstDay(LogBytes bytes, byte lineEnd, StampFinder stamps, Timing timing) throws IOException {
    this.bytes = bytes;
    this.lineEnd = lineEnd;
    this.stamps = stamps;
    this.timing = timing;
    LineReader line = new LineReader(bytes, lineEnd);
    boolean found = false;
    while (!found && line.next()) {
      found = stamps.find(line.buffer, line.start, line.end, first);
    }
  }

  /** For a file: the latest start with which the log ends by the time the file was last written. */
  LocalDate endingBy(
      Instant modified, String name, Consumer<String> warnings, Cancellation cancellation)
      throws IOException {
    LocalDate guess = LocalDate.ofInstant(modified, timing.zone()).plusDays(1);
    if (first.hasYear() || timing.year() != null) {
      return given(guess);
    }
    long latest = Nanos.of(modified) + (first.hasDate() ? Nanos.DAY : SLACK);
    long overshoot = lastTime(guess, cancellation) - latest;
    if (overshoot > 0) {
      guess =
          first.hasDate()
              ? guess.minusYears(overshoot / (366 * Nanos.DAY) + 1)
              : guess.minusDays(overshoot / Nanos.DAY + 1);
    }
    if (guess.getYear() < 1970) {
      throw new InputException(
          name
              + " has no years, and its dates go back too often to tell them; sort it by time first.");
    }
    warnings.accept(
        first.hasDate()
            ? name
                + " has no years, so by its modification time it is taken to start in "
                + guess.getYear()
                + "; --year gives another."
            : name
                + " has no dates, so by its modification time it is taken to start on "
                + guess
                + ".");
    return guess;
  }

  /** For a recorded log: the start that puts its first stamp nearest to when it arrived. */
  LocalDate nearest(long arrival) {
    LocalDate day = Nanos.at(arrival, timing.zone()).toLocalDate();
    if (first.hasYear() || timing.year() != null) {
      return given(day);
    }
    return Stream.of(day, day.minusDays(1), day.plusDays(1))
        .min(
            Comparator.comparingDouble(
                each ->
                    Math.abs(
                        (double) new StampClock(timing.zone(), each).resolve(first) - arrival)))
        .orElseThrow();
  }

  private LocalDate given(LocalDate otherwise) {
    Integer year = timing.year();
    return year == null ? otherwise : LocalDate.of(year, 1, 1);
  }

  private long lastTime(LocalDate firstDay, Cancellation cancellation) throws IOException {
    LineTimes times = LineTimes.stamped(stamps, new StampClock(timing.zone(), firstDay));
    LineReader line = new LineReader(bytes, lineEnd);
    Stamp stamp = new Stamp();
    long last = 0;
    while (line.next()) {
      cancellation.check();
      long time = times.of(line, stamp);
      last = time == LineTimes.NONE ? last : time;
    }
    return last;
  }
}
