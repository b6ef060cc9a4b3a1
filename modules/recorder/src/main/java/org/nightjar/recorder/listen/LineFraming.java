package org.nightjar.recorder.listen;

import java.util.Arrays;

/**
 * Turns what one sender sends into lines, wherever the stream is cut. Messages end with a line feed
 * or a zero byte, or have their length before them as in RFC 6587: {@code 9 <13>hello}.
 *
 * <p>It holds nothing back but the start of what may be a length.
 */
final class LineFraming {
  static final int LONGEST_LINE = 1 << 20;

  private static final int MOST_LENGTH_DIGITS = 9;
  private static final int MOST_PRIORITY_DIGITS = 3;
  private static final int LONGEST_HEAD = MOST_LENGTH_DIGITS + MOST_PRIORITY_DIGITS + 3;

  private static final byte[] NOTHING = {};

  private enum State {
    HEAD,
    COUNTED,
    DELIMITED
  }

  private final byte[] head = new byte[LONGEST_HEAD];
  private State state = State.HEAD;
  private int headLength;

  /** Where the blank after the length is in {@link #head}, or 0. */
  private int blank;

  private boolean countsOctets;
  private int octetsLeft;
  private int lineLength;
  private int cutLines;
  private byte[] out = NOTHING;
  private int outLength;

  /** The text of the first {@code length} bytes. It may end within a line. */
  byte[] accept(byte[] bytes, int length) {
    begin(length);
    for (int i = 0; i < length; i++) {
      switch (state) {
        case HEAD -> acceptHead(bytes[i]);
        case COUNTED -> acceptCounted(bytes[i]);
        case DELIMITED -> acceptDelimited(bytes[i]);
      }
    }
    return take();
  }

  /** What was held back, and a line end if the last line lacks one. */
  byte[] end() {
    begin(0);
    emitHead(0);
    endLine();
    return take();
  }

  /** How many lines were cut to {@link #LONGEST_LINE} since the last call. */
  int takeCutLines() {
    int cut = cutLines;
    cutLines = 0;
    return cut;
  }

  private void acceptHead(byte next) {
    if (headLength == 0 && (next == '\n' || next == '\r' || next == 0)) {
      return;
    }
    if (continuesHead(next)) {
      blank = next == ' ' ? headLength : blank;
      head[headLength++] = next;
    } else if (next == '>'
        && headLength > blank + 2
        && blank > 0
        && octets() >= headLength - blank) {
      octetsLeft = octets() - (headLength - blank - 1);
      emitHead(blank + 1);
      countsOctets = true;
      state = State.COUNTED;
      acceptCounted(next);
    } else {
      emitHead(0);
      state = State.DELIMITED;
      acceptDelimited(next);
    }
  }

  private boolean continuesHead(byte next) {
    boolean isDigit = next >= '0' && next <= '9';
    if (blank == 0) {
      return headLength == 0
          ? isDigit && next != '0'
          : next == ' ' || (isDigit && headLength < MOST_LENGTH_DIGITS);
    }
    return headLength == blank + 1
        ? next == '<'
        : isDigit && headLength - (blank + 2) < MOST_PRIORITY_DIGITS;
  }

  private int octets() {
    int octets = 0;
    for (int i = 0; i < blank; i++) {
      octets = octets * 10 + (head[i] - '0');
    }
    return octets;
  }

  private void acceptCounted(byte next) {
    if (next != 0) {
      emit(next);
    }
    if (--octetsLeft == 0) {
      endLine();
      state = State.HEAD;
    }
  }

  private void acceptDelimited(byte next) {
    if (next == 0) {
      endLine();
    } else {
      emit(next);
    }
    // A sender of plain lines stays one, whatever a later line looks like.
    if (countsOctets && lineLength == 0) {
      state = State.HEAD;
    }
  }

  private void emitHead(int from) {
    for (int i = from; i < headLength; i++) {
      emit(head[i]);
    }
    headLength = 0;
    blank = 0;
  }

  private void endLine() {
    if (lineLength > 0) {
      emit((byte) '\n');
    }
  }

  private void emit(byte next) {
    if (next == '\n' || lineLength < LONGEST_LINE) {
      out[outLength++] = next;
      lineLength = next == '\n' ? 0 : lineLength + 1;
    } else if (lineLength == LONGEST_LINE) {
      lineLength++;
      cutLines++;
    }
  }

  private void begin(int length) {
    out = new byte[length + LONGEST_HEAD + 1];
    outLength = 0;
  }

  private byte[] take() {
    byte[] text = Arrays.copyOf(out, outLength);
    out = NOTHING;
    return text;
  }
}
