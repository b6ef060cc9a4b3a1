package org.nightjar.engine.logs;

/** Bytes in a log that are not text: colour codes, and the NULs that truncation leaves. */
final class Decoration {
  static final byte ESCAPE = 0x1b;

  private Decoration() {}

  /** The first index from {@code from} that is text. */
  static int skip(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && (bytes[at] == 0 || bytes[at] == ESCAPE)) {
      int end = bytes[at] == 0 ? at + 1 : afterColourCode(bytes, at, limit);
      if (end == at) {
        break;
      }
      at = end;
    }
    return at;
  }

  private static int afterColourCode(byte[] bytes, int at, int limit) {
    int end = at + 2;
    while (end < limit && bytes[end] >= '0' && bytes[end] <= ';') {
      end++;
    }
    return end < limit && bytes[at + 1] == '[' && bytes[end] == 'm' ? end + 1 : at;
  }
}
