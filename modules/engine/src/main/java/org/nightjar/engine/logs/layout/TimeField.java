package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;

/** The named field that holds a record's time, or the two that hold it together. */
final class TimeField {
  /** What the second of two fields holds. */
  enum Second {
    NOTHING,
    TIME_OF_DAY,
    NANOSECONDS
  }

  final String key;
  private final byte[] firstKey;
  private final byte[] secondKey;
  private final Second second;
  private final StampParser[] parsers;

  TimeField(String key, String secondKey, Second second, List<StampParser> parsers) {
    this.key = key;
    this.firstKey = key.getBytes(UTF_8);
    this.secondKey = secondKey.getBytes(UTF_8);
    this.second = second;
    this.parsers = parsers.toArray(StampParser[]::new);
  }

  /** {@code text} and {@code spare} are the caller's, to work in. */
  boolean read(
      FieldCursor cursor, byte[] bytes, int start, int end, Slice text, Slice spare, Stamp stamp) {
    cursor.reset(bytes, start, end);
    if (!cursor.seek(firstKey) || cursor.isGroup()) {
      return false;
    }
    cursor.value(text);
    int valueStart = cursor.valueStart;
    int valueEnd = cursor.valueEnd;
    spare.clear();
    if (second != Second.NOTHING) {
      cursor.reset(bytes, start, end);
      if (cursor.seek(secondKey)) {
        cursor.value(spare);
        valueEnd = second == Second.TIME_OF_DAY ? Math.max(valueEnd, cursor.valueEnd) : valueEnd;
      }
    }
    if (second == Second.TIME_OF_DAY) {
      text.append(' ');
      text.append(spare.bytes(), spare.start(), spare.end());
    }
    for (StampParser parser : parsers) {
      if (parser.parse(
          text.bytes(),
          StampSurvey.valueStart(text.bytes(), text.start(), text.end()),
          text.end(),
          stamp)) {
        if (second == Second.NANOSECONDS) {
          stamp.addNanos(Ascii.number(spare.bytes(), spare.start(), spare.end()));
        }
        stamp.moveTo(valueStart, valueEnd);
        return true;
      }
    }
    return false;
  }
}
