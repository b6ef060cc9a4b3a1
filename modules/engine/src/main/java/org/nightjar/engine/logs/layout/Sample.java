package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;

/**
 * Some lines of a log, without colour codes: its first ones, and a few from places further on,
 * which show what changes slowly, such as the day of the month.
 */
public final class Sample {
  /** Reads a log's bytes until the array is full or they end, and returns how many it got. */
  @FunctionalInterface
  public interface Content {
    int fill(long position, byte[] into) throws IOException;
  }

  /** A line in {@link #text}. {@code next} is where the one after it starts in the log. */
  record Line(int start, int end, long next) {}

  private static final int HEAD_BYTES = 256 << 10;
  private static final int HEAD_LINES = 120;
  private static final int WINDOWS = 8;
  private static final int WINDOW_BYTES = 16 << 10;
  private static final int WINDOW_LINES = 10;

  private final Slice kept = new Slice();
  private final Slice plain = new Slice();

  final List<Line> lines = new ArrayList<>();
  byte lineEnd;
  boolean coloured;

  /** The lines end to end, each ended by a line feed. */
  byte[] text = new byte[0];

  private Sample() {}

  /** With {@code thorough} it holds all of the first 256 KiB, for logs that begin with a banner. */
  static Sample of(Content content, long size, boolean thorough) throws IOException {
    Sample sample = new Sample();
    byte[] head = new byte[(int) Math.min(size, HEAD_BYTES)];
    int length = content.fill(0, head);
    boolean onlyReturns =
        !Bytes.contains((byte) '\n', head, 0, length)
            && Bytes.contains((byte) '\r', head, 0, length);
    sample.lineEnd = (byte) (onlyReturns ? '\r' : '\n');
    long taken =
        sample.add(head, 0, 0, length, thorough ? HEAD_BYTES : HEAD_LINES, /* toEnd= */ true);
    long stride = (size - taken) / WINDOWS;
    byte[] window = new byte[WINDOW_BYTES];
    for (int i = WINDOWS - 1; i >= 0 && taken < size; i--) {
      // Each window gives its last lines, so that the log's own last are among them.
      long end = size - i * stride;
      long offset = Math.max(taken, end - WINDOW_BYTES);
      int count = (int) Math.max(0, Math.min(content.fill(offset, window), end - offset));
      int from = sample.startOfLastLines(window, count, /* atLineStart= */ offset == taken);
      taken = Math.max(taken, sample.add(window, offset, from, count, WINDOW_BYTES, end == size));
    }
    sample.text = Arrays.copyOf(sample.kept.bytes(), sample.kept.length());
    return sample;
  }

  private int startOfLastLines(byte[] window, int count, boolean atLineStart) {
    int from = count;
    for (int line = 0; line <= WINDOW_LINES && from > 0; line++) {
      from = Bytes.afterLast(lineEnd, window, 0, from - 1);
    }
    return from > 0 || atLineStart
        ? from
        : Math.min(count, Bytes.find(lineEnd, window, 0, count) + 1);
  }

  /** Adds lines until enough unindented ones are in, and returns the offset after them. */
  private long add(byte[] bytes, long offset, int from, int limit, int wanted, boolean toEnd) {
    int at = from;
    for (int unindented = 0; at < limit && unindented < wanted; ) {
      int end = Bytes.find(lineEnd, bytes, at, limit);
      if (end == limit && !toEnd) {
        break;
      }
      int start = Decoration.afterLeading(bytes, at, end);
      coloured |= Decoration.hasCodes(bytes, start, end);
      Decoration.strip(bytes, start, end > start && bytes[end - 1] == '\r' ? end - 1 : end, plain);
      at = Math.min(end + 1, limit);
      lines.add(new Line(kept.length(), kept.length() + plain.length(), offset + at));
      kept.append(plain.bytes(), plain.start(), plain.end());
      kept.append('\n');
      unindented += plain.isEmpty() || Ascii.isBlank(plain.bytes()[plain.start()]) ? 0 : 1;
    }
    return offset + at;
  }

  String string(Line line) {
    return new String(text, line.start, line.end - line.start, UTF_8);
  }

  boolean hasText(Line line) {
    return Bytes.hasText(text, line.start, line.end);
  }

  boolean isIndented(Line line) {
    return Ascii.isBlank(text[line.start]);
  }
}
