package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;

/** The backslash escapes of JSON, which logfmt shares. */
final class Escapes {
  private static final byte BACKSLASH = '\\';

  private Escapes() {}

  /** The index of the quote that ends a string, or {@code limit}. */
  static int closingQuote(byte[] bytes, int from, int limit) {
    for (int at = from; ; at++) {
      at = Bytes.find((byte) '"', bytes, at, limit);
      int before = at;
      while (before > from && bytes[before - 1] == BACKSLASH) {
        before--;
      }
      if (at == limit || (at - before) % 2 == 0) {
        return at;
      }
    }
  }

  /** An escape that means nothing, as in a Windows path, stays as it is. */
  static void undo(byte[] bytes, int from, int end, Slice text) {
    text.clear();
    int at = from;
    while (at < end) {
      int escape = Bytes.find(BACKSLASH, bytes, at, end);
      text.append(bytes, at, escape);
      at = escape < end ? undoOne(bytes, escape, end, text) : end;
    }
  }

  private static int undoOne(byte[] bytes, int at, int end, Slice text) {
    int unit = codeUnit(bytes, at, end);
    if (unit >= 0) {
      int low = codeUnit(bytes, at + 6, end);
      boolean pair = low >= 0 && Character.isSurrogatePair((char) unit, (char) low);
      byte[] encoded =
          Character.toString(pair ? Character.toCodePoint((char) unit, (char) low) : unit)
              .getBytes(UTF_8);
      text.append(encoded, 0, encoded.length);
      return at + (pair ? 12 : 6);
    }
    int known = "\"\\/bfnrt".indexOf(Ascii.at(bytes, at + 1, end));
    text.append(known < 0 ? '\\' : "\"\\/\b\f\n\r\t".charAt(known));
    return at + (known < 0 ? 1 : 2);
  }

  private static int codeUnit(byte[] bytes, int at, int end) {
    if (at + 6 > end || bytes[at] != BACKSLASH || bytes[at + 1] != 'u') {
      return -1;
    }
    int unit = 0;
    for (int i = at + 2; i < at + 6; i++) {
      unit = (unit << 4) | Character.digit(bytes[i] & 0x7f, 16);
    }
    return unit;
  }
}
