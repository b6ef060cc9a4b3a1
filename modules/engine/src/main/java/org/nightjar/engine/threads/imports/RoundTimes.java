package org.nightjar.engine.threads.imports;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.time.Nanos;

/** When a file's rounds end, as far as a first look at it has gone. */
final class RoundTimes {
  private static final int STEPS_FOR_INTERVAL = 15;

  /** A longer step is a pause or a wrong time, and the first round must not begin that far back. */
  private static final long LONGEST_INTERVAL = 31 * Nanos.DAY;

  /** A file's clock and its file system's may disagree by this much. */
  private static final long SKEW = 5 * Nanos.MINUTE;

  private final List<Long> steps = new ArrayList<>();
  private long first = Round.UNKNOWN;
  private long last;

  void add(long time) {
    if (first == Round.UNKNOWN) {
      first = time;
    } else if (time > last && time - last <= LONGEST_INTERVAL && !knowsInterval()) {
      steps.add(time - last);
    }
    last = time;
  }

  boolean isEmpty() {
    return first == Round.UNKNOWN;
  }

  boolean hasNoStep() {
    return steps.isEmpty();
  }

  boolean knowsInterval() {
    return steps.size() == STEPS_FOR_INTERVAL;
  }

  long first() {
    return first;
  }

  long usualInterval() {
    return steps.stream().sorted().skip(steps.size() / 3).findFirst().orElse(Nanos.SECOND);
  }

  /** The day to read an undated file from, at first. */
  static LocalDate assumedDay(InputFile file) {
    Integer year = file.timing().year();
    return year == null
        ? LocalDate.ofInstant(file.modified(), file.timing().zone())
        : LocalDate.of(year, 1, 1);
  }

  /**
   * Given a whole file read from its assumed day: the day that ends it when it was last written.
   */
  LocalDate settleDay(InputFile file, Consumer<String> warnings) {
    if (file.timing().year() != null) {
      return assumedDay(file);
    }
    long early = Nanos.of(file.modified()) - (last - file.timing().shift());
    long days = Math.floorDiv(early + SKEW, Nanos.DAY);
    LocalDate day = assumedDay(file).plusDays(days);
    first += days * Nanos.DAY;
    if (early - days * Nanos.DAY > SKEW + usualInterval() && file.timing().shift() == 0) {
      warnings.accept(
          file.name()
              + " names no date, so it is taken to begin on "
              + day
              + ", by when the file was changed; --shift moves it by days, such as NAME=-1d.");
    }
    return day;
  }
}
