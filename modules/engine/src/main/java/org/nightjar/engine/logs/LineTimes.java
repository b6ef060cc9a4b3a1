package org.nightjar.engine.logs;

import java.io.IOException;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampClock;

/** Gives each line of a log, in order, its time. One serves one pass. */
@FunctionalInterface
interface LineTimes {
  /** The answer for a line that continues the record before it. */
  long NONE = StampClock.IMPOSSIBLE;

  /** The current line's time. {@code stamp} then holds its place, if the log has stamps. */
  long of(LineReader line, Stamp stamp) throws IOException;

  static LineTimes stamped(StampFinder stamps, StampClock clock) {
    return (line, stamp) ->
        stamps.find(line.buffer, line.start, line.end, stamp) ? clock.resolve(stamp) : NONE;
  }

  /** For output without stamps, in which only an indented line continues another. */
  static LineTimes byArrival(Arrivals arrivals) {
    return (line, stamp) ->
        line.number > 1 && (line.end == line.start || StampFinder.isBlank(line.buffer[line.start]))
            ? NONE
            : arrivals.at(line.offset, line.bytesSeen());
  }
}
