package org.nightjar.engine.threads.imports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A cursor over a tool's output: each line as words, without its colours. */
final class Lines implements Closeable {
  /** What a line holds beyond this is dropped; only a command line can be that long. */
  private static final int LONGEST_LINE = 16 << 10;

  private static final int HEAD_BYTES = 16 << 10;
  private static final byte ESCAPE = 0x1b;
  private static final String BINARY_PREFIXES = "kmgtpe";

  private final InputStream input;
  private final byte[] buffer = new byte[64 << 10];
  private final byte[] line = new byte[LONGEST_LINE];
  private final int[] starts = new int[LONGEST_LINE / 2 + 1];
  private final int[] ends = new int[starts.length];
  private int position;
  private int filled;
  private int length;
  private int words;
  private long number;
  private boolean ended;

  Lines(Path path) throws IOException {
    input = Files.newInputStream(path);
  }

  /** The start of a file, byte for byte, to recognise it by. */
  static String headOf(ByteBuffer head) {
    return textOf(head.slice(0, Math.min(head.limit(), HEAD_BYTES)));
  }

  /** Byte for byte, but for the no-break spaces of what was pasted from a page or a mail. */
  static String textOf(ByteBuffer bytes) {
    byte[] copy = new byte[bytes.limit()];
    bytes.get(0, copy);
    return new String(copy, ISO_8859_1).replace("\u00c2\u00a0", " ");
  }

  boolean next() throws IOException {
    length = 0;
    ended = false;
    while (!ended && (position < filled || fill())) {
      int end = position;
      while (end < filled && buffer[end] != '\n' && buffer[end] != '\r') {
        end++;
      }
      int kept = Math.min(end - position, line.length - length);
      System.arraycopy(buffer, position, line, length, kept);
      length += kept;
      ended = end < filled;
      position = ended ? end + 1 : end;
      if (ended && buffer[end] == '\r' && (position < filled || fill())) {
        position += buffer[position] == '\n' ? 1 : 0;
      }
    }
    number++;
    split();
    return ended || length > 0;
  }

  private boolean fill() throws IOException {
    position = 0;
    filled = Math.max(0, input.read(buffer));
    return filled > 0;
  }

  private void split() {
    words = 0;
    int kept = 0;
    boolean inWord = false;
    for (int at = 0; at < length; at++) {
      byte next = line[at];
      if (next == ESCAPE) {
        at += 2;
        while (at < length && line[at] < '@') {
          at++;
        }
        continue;
      }
      if (next == (byte) 0xc2 && at + 1 < length && line[at + 1] == (byte) 0xa0) {
        next = ' ';
        at++;
      }
      boolean visible = next < 0 || next > ' ';
      if (visible) {
        if (!inWord) {
          starts[words++] = kept;
        }
        ends[words - 1] = kept + 1;
      }
      inWord = visible;
      line[kept++] = next;
    }
    length = kept;
  }

  /** Counts from 1. */
  long lineNumber() {
    return number;
  }

  /** Whether the file ends within this line. */
  boolean isCutOff() {
    return !ended;
  }

  int count() {
    return words;
  }

  List<String> words() {
    return IntStream.range(0, words).mapToObj(word -> text(word, word + 1)).toList();
  }

  /** The words from {@code first} up to {@code end}, with the spaces between them. */
  String text(int first, int end) {
    return first >= end
        ? ""
        : new String(line, starts[first], ends[end - 1] - starts[first], UTF_8);
  }

  String text() {
    return new String(line, 0, length, UTF_8);
  }

  boolean is(int word, byte[] text) {
    return word >= 0
        && word < words
        && Arrays.equals(line, starts[word], ends[word], text, 0, text.length);
  }

  boolean startsWithDigit(int word) {
    return word < words && line[starts[word]] >= '0' && line[starts[word]] <= '9';
  }

  /**
   * A number with a decimal point or comma, or NaN. One that ends in a unit such as M is given in
   * KiB, which is what these tools count where they name none.
   */
  double number(int word) {
    if (word < 0 || word >= words) {
      return Double.NaN;
    }
    int at = starts[word];
    int end = ends[word];
    boolean negative = line[at] == '-';
    at += negative ? 1 : 0;
    double value = 0;
    double divisor = 0;
    int digits = 0;
    for (; at < end; at++) {
      if (line[at] >= '0' && line[at] <= '9') {
        value = value * 10 + (line[at] - '0');
        divisor *= 10;
        digits++;
      } else if ((line[at] == '.' || line[at] == ',') && divisor == 0) {
        divisor = 1;
      } else {
        break;
      }
    }
    if (digits == 0 || digits > 15 || end - at > 1) {
      return Double.NaN;
    }
    return (negative ? -value : value) / Math.max(1, divisor) * (at < end ? unit(line[at]) : 1);
  }

  private static double unit(byte letter) {
    int power = BINARY_PREFIXES.indexOf(letter | 0x20);
    if (power >= 0) {
      return Math.scalb(1.0, 10 * power);
    }
    return letter == '%' ? 1 : letter == 'B' ? 1.0 / 1024 : Double.NaN;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
