package org.nightjar.engine.time;

/** Reads stamps that are one number. */
public enum CountParser implements StampParser {
  /**
   * Seconds, milliseconds, microseconds or nanoseconds since 1970, or the 100 ns ticks of Windows
   * and .NET. Between 2001 and 2065 each has its own number of digits, which tells the unit.
   */
  EPOCH {
    @Override
    public boolean parse(byte[] bytes, int from, int limit, Stamp stamp) {
      int wholeEnd = Ascii.afterDigits(bytes, from, limit);
      int end = afterFraction(bytes, wholeEnd, limit);
      int digits = wholeEnd - from;
      int numberEnd = end;
      if (digits == 1 && (Ascii.at(bytes, end, limit) | 0x20) == 'e') {
        int exponentAt = Ascii.at(bytes, end + 1, limit) == '+' ? end + 2 : end + 1;
        digits += Ascii.shortNumber(bytes, exponentAt, limit);
        numberEnd = exponentAt + Ascii.shortWidth(bytes, exponentAt, limit);
      }
      if (digits < 10 || digits > NANO_DIGITS) {
        return false;
      }
      long nanos;
      if (digits == TICK_DIGITS && wholeEnd - from == digits) {
        long ticks = Ascii.number(bytes, from, wholeEnd);
        ticks -= ticks > DOTNET_EPOCH ? DOTNET_EPOCH : WINDOWS_EPOCH;
        nanos = ticks > 0 && ticks < LATEST / 100 ? ticks * 100 : 0;
      } else {
        nanos = digits % 3 == 1 && bytes[from] < '3' ? leadingDigits(bytes, from, end) : 0;
      }
      return nanos >= EARLIEST && set(Stamp.WHOLE, nanos, bytes, from, numberEnd, limit, stamp);
    }
  },

  /** Seconds since a program or machine started, as in dmesg and GC logs. */
  ELAPSED {
    @Override
    public boolean parse(byte[] bytes, int from, int limit, Stamp stamp) {
      int at = Ascii.afterBlanks(bytes, from, limit);
      int point = Ascii.afterDigits(bytes, at, limit);
      int end = afterFraction(bytes, point, limit);
      if (point == at || point - at > 8 || end - point <= 3) {
        return false;
      }
      int unitEnd = Ascii.at(bytes, end, limit) == 's' ? end + 1 : end;
      long seconds = Ascii.number(bytes, at, point);
      boolean ends = set(Stamp.ELAPSED, seconds * Nanos.SECOND, bytes, from, unitEnd, limit, stamp);
      stamp.addFraction(bytes, point + 1, end);
      return ends;
    }
  },

  /** Days since 1900 in local time, as a spreadsheet saves a cell that lost its date format. */
  SPREADSHEET {
    @Override
    public boolean parse(byte[] bytes, int from, int limit, Stamp stamp) {
      int point = Ascii.afterDigits(bytes, from, limit);
      if (point - from != 5 || bytes[from] < '4' || bytes[from] > '5') {
        return false;
      }
      int mark = Ascii.at(bytes, point, limit);
      int end = mark == '.' || mark == ',' ? Ascii.afterDigits(bytes, point + 1, limit) : point;
      double part = 0;
      for (int at = end - 1; at > point; at--) {
        part = (part + bytes[at] - '0') / 10;
      }
      // Fewer digits than this cannot tell milliseconds.
      long step = end - point > 9 ? Nanos.MILLISECOND : Nanos.SECOND;
      long days = Ascii.number(bytes, from, point) - SPREADSHEET_EPOCH;
      long nanos = days * Nanos.DAY + Math.round(part * Nanos.DAY / step) * step;
      boolean ends = set(Stamp.WHOLE, nanos, bytes, from, end, limit, stamp);
      stamp.offsetSeconds = Stamp.NONE;
      return ends;
    }
  };

  private static final int SPREADSHEET_EPOCH = 25_569;
  private static final int NANO_DIGITS = 19;
  private static final int TICK_DIGITS = 18;
  private static final long EARLIEST = 1_000_000_000 * Nanos.SECOND;
  private static final long LATEST = 3 * EARLIEST;
  private static final long WINDOWS_EPOCH = 116_444_736_000_000_000L;
  private static final long DOTNET_EPOCH = 621_355_968_000_000_000L;

  private static int afterFraction(byte[] bytes, int at, int limit) {
    return Ascii.at(bytes, at, limit) == '.' && Ascii.isDigit(Ascii.at(bytes, at + 1, limit))
        ? Ascii.afterDigits(bytes, at + 1, limit)
        : at;
  }

  /** Whatever the unit, a time's first nineteen digits are its nanoseconds. */
  private static long leadingDigits(byte[] bytes, int from, int end) {
    long value = 0;
    int count = 0;
    for (int at = from; count < NANO_DIGITS; at++) {
      if (at >= end || bytes[at] != '.') {
        value = value * 10 + (at < end ? bytes[at] - '0' : 0);
        count++;
      }
    }
    return value;
  }

  private static boolean set(
      int kind, long nanos, byte[] bytes, int from, int end, int limit, Stamp stamp) {
    stamp.kind = kind;
    stamp.epochDay = 0;
    stamp.nanoOfDay = nanos;
    stamp.offsetSeconds = kind == Stamp.WHOLE ? 0 : Stamp.NONE;
    stamp.commaDigits = 0;
    stamp.start = from;
    boolean millis = Ascii.at(bytes, end, limit) == 'm' && Ascii.at(bytes, end + 1, limit) == 's';
    stamp.end = millis && kind == Stamp.WHOLE ? end + 2 : end;
    int next = Ascii.at(bytes, stamp.end, limit);
    return end <= limit
        && !Ascii.isLetter(next)
        && !Ascii.isDigit(next)
        && afterFraction(bytes, stamp.end, limit) == stamp.end;
  }
}
