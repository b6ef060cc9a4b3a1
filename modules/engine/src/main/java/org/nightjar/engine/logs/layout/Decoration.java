package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;

/** Bytes in a log that are not text: a terminal's colour codes, and what precedes a line's text. */
public final class Decoration {
  private static final byte ESCAPE = 0x1b;
  private static final int LONGEST_TITLE = 256;
  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  private Decoration() {}

  /** Passes the NULs that truncation leaves, and the byte-order marks of files that were joined. */
  public static int afterLeading(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && bytes[at] == 0) {
      at++;
    }
    return Ascii.startsWith(bytes, at, limit, BYTE_ORDER_MARK) ? at + BYTE_ORDER_MARK.length : at;
  }

  /** Points {@code plain} at the bytes, or at a copy without their codes if they have any. */
  public static void strip(byte[] bytes, int from, int limit, Slice plain) {
    int code = Bytes.find(ESCAPE, bytes, from, limit);
    if (code == limit) {
      plain.set(bytes, from, limit);
      return;
    }
    plain.clear();
    int at = from;
    while (code < limit) {
      plain.append(bytes, at, code);
      at = afterCode(bytes, code, limit);
      code = Bytes.find(ESCAPE, bytes, at, limit);
    }
    plain.append(bytes, at, limit);
  }

  /** Turns rising places in a copy that {@link #strip} made into those of the same bytes here. */
  public static void restorePlaces(byte[] bytes, int from, int limit, int[] places) {
    int shift = from;
    int code = Bytes.find(ESCAPE, bytes, from, limit);
    for (int i = 0; i < places.length; i++) {
      while (code < limit && code <= places[i] + shift) {
        int after = afterCode(bytes, code, limit);
        shift += after - code;
        code = Bytes.find(ESCAPE, bytes, after, limit);
      }
      places[i] += shift;
    }
  }

  static boolean hasCodes(byte[] bytes, int from, int limit) {
    return Bytes.contains(ESCAPE, bytes, from, limit);
  }

  /** By ECMA-48: a control sequence has parameters, then one final byte. */
  private static int afterCode(byte[] bytes, int at, int limit) {
    int kind = Ascii.at(bytes, at + 1, limit);
    if (kind == ']') {
      // A window's title runs to a bell.
      int stop = Bytes.find((byte) '\n', bytes, at, Math.min(limit, at + LONGEST_TITLE));
      int bell = Bytes.find((byte) 7, bytes, at, stop);
      return bell < stop ? bell + 1 : at + 1;
    }
    if (kind != '[' && kind != '(') {
      return at + 1;
    }
    int end = at + 2;
    while (end < limit && bytes[end] >= '0' && bytes[end] <= '?') {
      end++;
    }
    return Ascii.at(bytes, end, limit) >= '@' ? end + 1 : end;
  }
}
