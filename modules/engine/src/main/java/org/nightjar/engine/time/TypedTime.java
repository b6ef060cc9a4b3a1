package org.nightjar.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.LongSupplier;
import org.nightjar.engine.UsageException;

/** A time as typed after {@code --since} or {@code --until}. */
public final class TypedTime {
  private TypedTime() {}

  /**
   * Reads an ISO date or time, a time of day (its first occurrence in the input), or an offset from
   * the input's start such as {@code +2h}.
   *
   * @param inputStart asked only when the text depends on it
   */
  public static long parse(String text, ZoneId zone, LongSupplier inputStart) {
    if (text.startsWith("+")) {
      return Durations.parse(text) + inputStart.getAsLong();
    }
    if (text.matches("\\d{1,2}:\\d\\d(:.*)?")) {
      return firstOccurrence(text, zone, inputStart.getAsLong());
    }
    boolean dateAlone = text.matches("\\d{4}-\\d\\d-\\d\\d");
    Stamp stamp = whole(dateAlone ? text + "T00:00" : text, DateLayout.ISO, text);
    return new StampClock(zone, LocalDate.EPOCH).resolve(stamp);
  }

  private static long firstOccurrence(String text, ZoneId zone, long start) {
    boolean minutesAlone = text.length() <= 5;
    Stamp stamp = whole(minutesAlone ? text + ":00" : text, DateLayout.NONE, text);
    LocalDate day = Nanos.at(start, zone).toLocalDate();
    long today = new StampClock(zone, day).resolve(stamp);
    long tomorrow = new StampClock(zone, day.plusDays(1)).resolve(stamp);
    // An input that starts at 03:10:20 has 03:10 in it.
    long precision = minutesAlone ? Nanos.MINUTE : Nanos.SECOND;
    return today + precision > start ? today : tomorrow;
  }

  private static Stamp whole(String text, DateLayout layout, String typed) {
    byte[] bytes = text.getBytes(UTF_8);
    Stamp stamp = new Stamp();
    if (!new TimestampParser(layout).parse(bytes, 0, bytes.length, stamp)
        || stamp.end() < bytes.length) {
      throw new UsageException(
          "'" + typed + "' is not a time; write it like 2025-03-01T03:10:00Z, 03:10 or +2h.");
    }
    return stamp;
  }
}
