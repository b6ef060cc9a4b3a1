package org.nightjar.engine.logs.layout;

import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.Stamp;

/**
 * Remembers how a line began, up to just after its stamp. In a busy log most lines begin the same
 * way but for the fraction of the second, and a comparison of a few words then replaces all
 * parsing.
 */
public final class RepeatedStamp {
  private static final int MOST_WORDS = 6;
  private static final int LOOKAHEAD = 4;
  private static final long HIGH_BITS = 0x8080808080808080L;

  // As in FixedWidthStamps, headroom added to a difference sets a high bit unless it is allowed.
  private final long[] shapes = new long[MOST_WORDS];
  private final long[] headrooms = new long[MOST_WORDS];
  private final long[] checked = new long[MOST_WORDS];
  private int words;
  private int stampStart;
  private int stampEnd;
  private int fractionStart;
  private int fractionEnd;
  private long fractionUnit;
  private long second;
  private boolean hasYear;

  /** Notes a line whose stamp was parsed. */
  public void remember(byte[] bytes, int start, int lineEnd, Stamp stamp) {
    int length = stamp.end() + 1 - start;
    words = (length + Long.BYTES - 1) / Long.BYTES;
    if (words > MOST_WORDS
        || stamp.end() >= lineEnd
        || start + words * Long.BYTES > bytes.length
        || stamp.start() > start + 1) {
      words = 0;
      return;
    }
    stampStart = stamp.start() - start;
    stampEnd = stamp.end() - start;
    hasYear = stamp.hasYear();
    findFraction(bytes, start, stamp);
    for (int word = 0; word < words; word++) {
      long digits = mask(fractionStart - word * Long.BYTES, fractionEnd - word * Long.BYTES);
      shapes[word] =
          (Bytes.word(bytes, start + word * Long.BYTES) & ~digits) | (digits & 0x3030303030303030L);
      headrooms[word] = ~HIGH_BITS - (digits & 0x0909090909090909L);
      checked[word] = mask(0, length - word * Long.BYTES) & HIGH_BITS;
    }
  }

  /** The bytes of a word from one index up to another, either of which may lie outside it. */
  private static long mask(int from, int until) {
    return below(until) & ~below(from);
  }

  private static long below(int index) {
    return index <= 0 ? 0 : index >= Long.BYTES ? -1 : (1L << (index * Byte.SIZE)) - 1;
  }

  /** The digits after the last point or comma are the fraction if the parser took them for it. */
  private void findFraction(byte[] bytes, int start, Stamp stamp) {
    int from = stamp.end();
    while (from > stamp.start() && bytes[from - 1] != '.' && bytes[from - 1] != ',') {
      from--;
    }
    int until = Ascii.afterDigits(bytes, from, stamp.end());
    fractionUnit = Nanos.SECOND;
    for (int at = from; at < until; at++) {
      fractionUnit /= 10;
    }
    long nanos = Math.floorMod(stamp.local(), Nanos.SECOND);
    boolean found = nanos > 0 && nanos == Ascii.number(bytes, from, until) * fractionUnit;
    fractionStart = found ? from - start : 0;
    fractionEnd = found ? until - start : 0;
    second = stamp.local() - (found ? nanos : 0);
  }

  /** Whether a line begins as the remembered one did. {@code limit} is how far the bytes go. */
  public boolean begins(byte[] bytes, int start, int limit) {
    if (words == 0 || start + words * Long.BYTES + LOOKAHEAD > limit) {
      return false;
    }
    long wrong = 0;
    for (int word = 0; word < words; word++) {
      long difference = Bytes.word(bytes, start + word * Long.BYTES) ^ shapes[word];
      wrong |= ((difference + headrooms[word]) | difference) & checked[word];
    }
    return wrong == 0 && !mayGoOn(bytes, start + stampEnd);
  }

  /**
   * Whether what follows the stamp could be more of it: digits, a year, an offset, PM or a zone.
   */
  private boolean mayGoOn(byte[] bytes, int end) {
    int first = bytes[end + 1];
    if (first == '[') {
      return false;
    }
    if (bytes[end] != ' ') {
      return Ascii.isLetter(bytes[end]) || bytes[end] < 0 || Ascii.isDigit(first);
    }
    if (!Ascii.isLetter(first)) {
      return first < 0
          || first == '+'
          || (first == '-' && bytes[end + 2] != ' ')
          || (!hasYear && Ascii.isDigit(first));
    }
    int next = bytes[end + 2];
    return first == 'Z'
        || (next | 0x20) == 'm'
        || next == '.'
        || endsZone(bytes[end + 3])
        || endsZone(bytes[end + 4]);
  }

  private static boolean endsZone(byte c) {
    return c == 'T' || c == 'C' || c == 'K' || c == 'Z';
  }

  /** The {@link Stamp#local} of a line that {@link #begins} the same way. Its form is the same. */
  public long local(byte[] bytes, int start) {
    return second + Ascii.number(bytes, start + fractionStart, start + fractionEnd) * fractionUnit;
  }

  /** From the line's start. */
  public int stampStart() {
    return stampStart;
  }

  public int stampEnd() {
    return stampEnd;
  }
}
