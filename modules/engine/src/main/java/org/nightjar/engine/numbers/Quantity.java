package org.nightjar.engine.numbers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A number as logs write it, with the unit that follows it, so that 850ms is less than 1.2s.
 * Reused: each reading replaces the last.
 */
public final class Quantity {
  /** What a number measures. */
  public enum Kind {
    PLAIN,
    NANOSECONDS,
    BYTES
  }

  private record Unit(Kind kind, double factor, String names) {
    /** Whether logs count it in whole numbers, and so in thousands rather than thousandths. */
    boolean isSmall() {
      return factor <= (kind == Kind.BYTES ? 0x1p10 : 1e6);
    }
  }

  /** What the comma in a number is. */
  private enum Comma {
    NONE,
    THOUSANDS,
    DECIMAL,
    /** As in 1,250. */
    EITHER
  }

  private static final class UnitName {
    final Unit unit;
    private final byte[] name;

    UnitName(Unit unit, byte[] name) {
      this.unit = unit;
      this.name = name;
    }

    boolean is(byte[] bytes, int start, int end) {
      return name.length == end - start && Arrays.equals(name, 0, name.length, bytes, start, end);
    }
  }

  private static final UnitName[] UNITS =
      Arrays.stream(
              new Unit[] {
                new Unit(Kind.NANOSECONDS, 1e6, "ms msec msecs millis milliseconds"),
                new Unit(Kind.NANOSECONDS, 1e9, "s sec secs second seconds"),
                new Unit(Kind.NANOSECONDS, 1e3, "us µs μs usec micros microseconds"),
                new Unit(Kind.NANOSECONDS, 1, "ns nsec nanos nanoseconds"),
                new Unit(Kind.NANOSECONDS, 60e9, "m min mins minute minutes"),
                new Unit(Kind.NANOSECONDS, 3600e9, "h hr hrs hour hours"),
                new Unit(Kind.NANOSECONDS, 86_400e9, "d day days"),
                new Unit(Kind.NANOSECONDS, 604_800e9, "w week weeks"),
                new Unit(Kind.BYTES, 1, "B byte bytes Bytes"),
                new Unit(Kind.BYTES, 1e3, "kB KB kb"),
                new Unit(Kind.BYTES, 1e6, "MB mb"),
                new Unit(Kind.BYTES, 1e9, "GB gb"),
                new Unit(Kind.BYTES, 1e12, "TB tb"),
                new Unit(Kind.BYTES, 1e15, "PB pb"),
                new Unit(Kind.BYTES, 0x1p10, "KiB Ki K"),
                new Unit(Kind.BYTES, 0x1p20, "MiB Mi M"),
                new Unit(Kind.BYTES, 0x1p30, "GiB Gi G"),
                new Unit(Kind.BYTES, 0x1p40, "TiB Ti T"),
                new Unit(Kind.BYTES, 0x1p50, "PiB Pi P")
              })
          .flatMap(
              unit ->
                  Arrays.stream(unit.names.split(" "))
                      .map(name -> new UnitName(unit, name.getBytes(UTF_8))))
          .toArray(UnitName[]::new);

  private static final int MOST_EXACT_DIGITS = 15;

  private byte[] bytes = new byte[0];
  private int at;
  private double written;
  private double value;
  private Kind kind = Kind.PLAIN;
  private Comma comma = Comma.NONE;
  private boolean unknownUnit;

  /** In the unit of its {@link #kind}. */
  public double value() {
    return value;
  }

  public Kind kind() {
    return kind;
  }

  public boolean read(String text) {
    byte[] encoded = text.strip().getBytes(UTF_8);
    return read(encoded, 0, encoded.length, encoded.length) && at == encoded.length;
  }

  /** Reads a field that is one number. Letters after it that are no known unit are passed over. */
  public boolean readWhole(byte[] text, int start, int end) {
    return read(text, start, end, end);
  }

  /** As {@link #readWhole}, but the unit may lie beyond {@code end}, up to {@code limit}. */
  public boolean read(byte[] text, int start, int end, int limit) {
    bytes = text;
    at = start;
    written = readNumber(end);
    if (!Double.isFinite(written)) {
      return false;
    }
    Unit unit = readUnit(limit);
    // Without a unit, 0,5 may be a list.
    if (unit == null ? comma == Comma.DECIMAL : comma == Comma.EITHER && !unit.isSmall()) {
      return false;
    }
    unknownUnit = unit == null && at < end;
    kind = unit == null ? Kind.PLAIN : unit.kind;
    value = unit == null ? written : written * unit.factor;
    // Go writes long durations in parts, as in 1m30.5s.
    while (kind == Kind.NANOSECONDS && at < limit && isDigit(at)) {
      double part = readNumber(limit);
      Unit partUnit = readUnit(limit);
      if (partUnit == null || partUnit.kind != kind) {
        return false;
      }
      value += Math.copySign(part * partUnit.factor, written);
    }
    for (int rest = at; rest < end; rest++) {
      if (!isLetter(rest) && " %/".indexOf(bytes[rest]) < 0) {
        return false;
      }
    }
    return Double.isFinite(value);
  }

  private double readNumber(int end) {
    int start = at;
    boolean negative = at < end && bytes[at] == '-';
    at += negative || (at < end && bytes[at] == '+') ? 1 : 0;
    long digits = 0;
    int count = 0;
    int decimals = -1;
    comma = Comma.NONE;
    for (; at < end; at++) {
      if (isDigit(at)) {
        digits = digits * 10 + (bytes[at] - '0');
        count++;
        decimals += decimals < 0 ? 0 : 1;
      } else if (bytes[at] == '.' && decimals < 0 && at + 1 < end && isDigit(at + 1)) {
        decimals = 0;
        comma = comma == Comma.EITHER ? Comma.THOUSANDS : comma;
      } else if (bytes[at] != ','
          || decimals >= 0
          || count == 0
          || at + 1 == end
          || !isDigit(at + 1)) {
        break;
      } else if (comma != Comma.NONE) {
        if (!precedesThreeDigits(end)) {
          break;
        }
        comma = Comma.THOUSANDS;
      } else if (count <= 3 && bytes[at - count] != '0' && precedesThreeDigits(end)) {
        comma = Comma.EITHER;
      } else {
        comma = Comma.DECIMAL;
        decimals = 0;
      }
    }
    if (count == 0) {
      return Double.NaN;
    }
    if (skipExponent(end) || count > MOST_EXACT_DIGITS) {
      String number = new String(bytes, start, at - start, ISO_8859_1);
      return Double.parseDouble(number.replace(",", comma == Comma.DECIMAL ? "." : ""));
    }
    return (negative ? -digits : digits) / (decimals <= 0 ? 1 : Math.pow(10, decimals));
  }

  private boolean precedesThreeDigits(int end) {
    return at + 3 < end
        && isDigit(at + 1)
        && isDigit(at + 2)
        && isDigit(at + 3)
        && (at + 4 == end || !isDigit(at + 4));
  }

  private boolean skipExponent(int end) {
    if (at + 1 >= end || (bytes[at] != 'e' && bytes[at] != 'E')) {
      return false;
    }
    int digit = at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1);
    if (digit >= end || !isDigit(digit)) {
      return false;
    }
    at = digit;
    while (at < end && isDigit(at)) {
      at++;
    }
    return true;
  }

  private @Nullable Unit readUnit(int limit) {
    int start = at < limit && bytes[at] == ' ' ? at + 1 : at;
    int end = start;
    while (end < limit && isLetter(end)) {
      end++;
    }
    // What goes on as "s=3" is the next key, and "MB/s" is a rate.
    if (end == start || (end < limit && "=/_".indexOf(bytes[end]) >= 0)) {
      return null;
    }
    for (UnitName name : UNITS) {
      if (name.is(bytes, start, end)) {
        at = end;
        return name.unit;
      }
    }
    return null;
  }

  private boolean isDigit(int index) {
    return bytes[index] >= '0' && bytes[index] <= '9';
  }

  private boolean isLetter(int index) {
    return bytes[index] < 0 || Character.isLetter(bytes[index]);
  }

  /**
   * A bare number can be held against anything, but a length of time not against a size, and an
   * unknown unit against no known one.
   */
  public boolean isComparableTo(Quantity other) {
    return kind == other.kind || isBare() || other.isBare();
  }

  private boolean isBare() {
    return kind == Kind.PLAIN && !unknownUnit;
  }

  /** Where only one has a unit, the other is taken to be in that unit. */
  public int compareWith(Quantity other) {
    // Adding zero makes -0 equal to 0.
    return kind == other.kind
        ? Double.compare(value + 0.0, other.value + 0.0)
        : Double.compare(written + 0.0, other.written + 0.0);
  }
}
