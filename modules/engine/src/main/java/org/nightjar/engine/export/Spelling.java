package org.nightjar.engine.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.ZoneId;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.TextBuffer;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeText;
import org.nightjar.recording.common.Sizes;

/** Spells cells as text. Not for several threads at once. */
public final class Spelling {
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);
  private static final int DECIMAL_DIGITS = 6;

  private final boolean forPeople;
  private final TextBuffer scratch = new TextBuffer();
  private final SpelledTime times;
  private final SpelledTime packetTimes;

  private Spelling(ZoneId zone, boolean forPeople) {
    // Renamed, so that UTC is never spelled "Z" where a zone's name is wanted.
    ZoneId named = ZoneId.of(TimeText.zone(zone));
    this.times =
        new SpelledTime(forPeople ? SpelledTime.Style.PLAIN : SpelledTime.Style.ISO, named);
    this.packetTimes = forPeople ? times : new SpelledTime(SpelledTime.Style.WIRESHARK, named);
    this.forPeople = forPeople;
  }

  /** Rounded, with units. */
  public static Spelling forPeople(ZoneId zone) {
    return new Spelling(zone, true);
  }

  /** Exact. */
  public static Spelling forMachines(ZoneId zone) {
    return new Spelling(zone, false);
  }

  /** A cell's values, joined by commas. */
  public String cell(Page page, int column, int row) {
    return cell(page.columns().get(column), page.cells().get(column), row);
  }

  String cell(Column column, Cells cells, int row) {
    scratch.clear();
    appendCell(column, cells, row, scratch);
    return scratch.toString();
  }

  void appendCell(Column column, Cells cells, int row, TextBuffer out) {
    int first = cells.firstValue(row);
    for (int value = first; value < cells.endValue(row); value++) {
      if (value > first) {
        out.append(',');
      }
      appendValue(column, cells, value, out);
    }
  }

  void appendValue(Column column, Cells cells, int value, TextBuffer out) {
    if (column.type() == Column.Type.TEXT) {
      out.append(cells.textBytes(), cells.textStart(value), cells.textEnd(value));
      return;
    }
    long number = cells.number(value);
    switch (column.type()) {
      case HEX -> appendHex(number, column.digits(), out);
      case UNSIGNED -> out.append(Long.toUnsignedString(number));
      case REAL -> out.append(real(Double.longBitsToDouble(number)));
      case DECIMAL -> appendMillionths(number, out);
      case PERCENT ->
          out.appendDecimal(forPeople ? (number + 50) / 100 : number, forPeople ? 1 : 3);
      case NANOS -> appendNanos(number, out);
      case DURATION -> out.append(forPeople ? Durations.format(number) : Long.toString(number));
      case BYTES -> out.append(forPeople ? Sizes.format(number) : Long.toString(number));
      case SECONDS -> out.appendDecimal(number, 9);
      case TIME -> times.append(number, column.digits(), out);
      case PACKET_TIME -> packetTimes.append(number, column.digits(), out);
      default -> out.appendDecimal(number, 0);
    }
  }

  /** The fewest digits that read back as the same value, and an exponent only for extremes. */
  private static String real(double value) {
    String shortest = NumberOutput.toString(value, true);
    double size = Math.abs(value);
    return size >= 1e-7 && size < 1e21 && shortest.contains("E")
        ? new BigDecimal(shortest).stripTrailingZeros().toPlainString()
        : shortest.endsWith(".0") ? shortest.substring(0, shortest.length() - 2) : shortest;
  }

  private void appendNanos(long nanos, TextBuffer out) {
    if (forPeople) {
      out.appendDecimal((nanos + Nanos.MILLISECOND / 2) / Nanos.MILLISECOND, 3);
      out.append(" s");
    } else {
      out.appendDecimal(nanos, 0);
    }
  }

  private static void appendHex(long number, int leastDigits, TextBuffer out) {
    out.append('0');
    out.append('x');
    int digits = Math.max(leastDigits, (Long.SIZE + 3 - Long.numberOfLeadingZeros(number | 1)) / 4);
    for (int digit = digits - 1; digit >= 0; digit--) {
      out.append((char) HEX_DIGITS[(int) (number >>> (4 * digit)) & 0xf]);
    }
  }

  private static void appendMillionths(long millionths, TextBuffer out) {
    long number = millionths;
    int decimals = DECIMAL_DIGITS;
    while (decimals > 0 && number % 10 == 0) {
      number /= 10;
      decimals--;
    }
    out.appendDecimal(number, decimals);
  }
}
