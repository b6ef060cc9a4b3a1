package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.Stream;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.time.Ascii;

/**
 * A line in the common or combined format of web servers, and then the pairs in it: {@code client -
 * user [stamp] "request" status bytes "referer" "agent"}.
 */
final class AccessCursor extends FieldCursor {
  private static final byte[][] KEYS =
      Stream.of(
              "client", "user", "method", "path", "protocol", "status", "bytes", "referer", "agent")
          .map(key -> key.getBytes(UTF_8))
          .toArray(byte[][]::new);
  private static final byte[] BEFORE_REQUEST = "] \"".getBytes(UTF_8);
  private static final byte[] BEFORE_QUOTED = " \"".getBytes(UTF_8);
  private static final int CLIENT = 0;
  private static final int USER = 1;
  private static final int METHOD = 2;
  private static final int PATH = 3;
  private static final int PROTOCOL = 4;
  private static final int STATUS = 5;
  private static final int SIZE = 6;

  private final int[] starts = new int[KEYS.length];
  private final int[] ends = new int[KEYS.length];
  private final PairCursor pairs = new PairCursor(/* inProse= */ true);
  private int field;

  /** Goes to before the record's first field, if it is such a line. */
  boolean open(RecordParts record) {
    if (record.stampStart < record.start + 2
        || !Ascii.startsWith(record.bytes, record.stampEnd, record.end, BEFORE_REQUEST)) {
      return false;
    }
    reset(record.bytes, record.start, record.firstLineEnd());
    int request = record.stampEnd + BEFORE_REQUEST.length;
    int requestEnd = Escapes.closingQuote(bytes, request, limit);
    int status = requestEnd + 2;
    if (Ascii.at(bytes, status + 3, limit) != ' '
        || Ascii.afterDigits(bytes, status, limit) != status + 3) {
      return false;
    }
    Arrays.fill(starts, 0);
    Arrays.fill(ends, 0);
    readSender(record.start, record.stampStart - 2);
    readRequest(request, requestEnd);
    at = word(SIZE, word(STATUS, status, limit) + 1, limit);
    for (int next = SIZE + 1;
        next < KEYS.length && Ascii.startsWith(bytes, at, limit, BEFORE_QUOTED);
        next++) {
      at++;
      readQuoted();
      note(next, valueStart, valueEnd);
    }
    pairs.reset(bytes, record.start, limit);
    field = -1;
    return true;
  }

  /** Counted from the stamp, since a virtual host may come first. */
  private void readSender(int from, int end) {
    int wordEnd = end;
    for (int back = 0; back < 3 && wordEnd > from; back++) {
      int start = Bytes.afterLast((byte) ' ', bytes, from, wordEnd);
      if (back != 1) {
        note(back == 0 ? USER : CLIENT, start, wordEnd);
      }
      wordEnd = start - 1;
    }
  }

  /** What a client sent that was no request has none of these. */
  private void readRequest(int from, int end) {
    int path = Bytes.find((byte) ' ', bytes, from, end) + 1;
    if (path >= end || Ascii.afterLetters(bytes, from, end) != path - 1) {
      return;
    }
    int last = Bytes.afterLast((byte) ' ', bytes, path, end);
    note(METHOD, from, path - 1);
    note(PATH, path, last > path ? last - 1 : end);
    note(PROTOCOL, last > path ? last : end, end);
  }

  private int word(int index, int from, int end) {
    int after = Bytes.find((byte) ' ', bytes, from, end);
    note(index, from, after);
    return after;
  }

  /** A dash stands for nothing. */
  private void note(int index, int start, int end) {
    starts[index] = start;
    ends[index] = end == start + 1 && bytes[start] == '-' ? start : end;
  }

  Level level() {
    return switch (bytes[starts[STATUS]]) {
      case '5' -> Level.ERROR;
      case '4' -> Level.WARN;
      default -> Level.INFO;
    };
  }

  @Override
  public boolean next() {
    // Empty ones count too, or a log whose first lines lack one would be said to have no such
    // field.
    if (++field < KEYS.length) {
      key.set(KEYS[field], 0, KEYS[field].length);
      valueStart = starts[field];
      valueEnd = ends[field];
      quoted = field > SIZE;
      return true;
    }
    boolean found = pairs.next();
    key.set(pairs.key.bytes(), pairs.key.start(), pairs.key.end());
    valueStart = pairs.valueStart;
    valueEnd = pairs.valueEnd;
    quoted = pairs.quoted;
    return found;
  }

  @Override
  boolean claims(byte[] text, int start, int lineEnd) {
    return true;
  }
}
