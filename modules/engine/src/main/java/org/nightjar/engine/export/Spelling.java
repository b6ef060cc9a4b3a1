package org.nightjar.engine.export;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.TextBuffer;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeText;

/** Spells cells as text. Not for several threads at once. */
public final class Spelling {
  private static final DateTimeFormatter WIRESHARK_TIME =
      DateTimeFormatter.ofPattern("MMM ppd, uuuu HH:mm:ss.SSSSSSSSS zzz", Locale.US);

  private final ZoneId zone;
  private final boolean forPeople;
  private final TextBuffer scratch = new TextBuffer();
  private long spelledSecond = Long.MIN_VALUE;
  private String secondText = "";
  private String offsetText = "";

  private Spelling(ZoneId zone, boolean forPeople) {
    // Renamed, so that UTC is never spelled "Z" where a zone's name is wanted.
    this.zone = ZoneId.of(TimeText.zone(zone));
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
    scratch.clear();
    appendCell(page.columns().get(column), page.cells().get(column), row, scratch);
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
      case HEX -> {
        String hex = Long.toHexString(number);
        out.append("0x" + "0".repeat(Math.max(0, column.digits() - hex.length())) + hex);
      }
      case PERCENT ->
          out.appendDecimal(forPeople ? (number + 50) / 100 : number, forPeople ? 1 : 3);
      case NANOS -> appendNanos(number, out);
      case DURATION -> out.append(forPeople ? Durations.format(number) : Long.toString(number));
      case SECONDS -> out.appendDecimal(number, 9);
      case TIME, PACKET_TIME -> appendTime(column, number, out);
      default -> out.appendDecimal(number, 0);
    }
  }

  private void appendNanos(long nanos, TextBuffer out) {
    if (forPeople) {
      out.appendDecimal((nanos + Nanos.MILLISECOND / 2) / Nanos.MILLISECOND, 3);
      out.append(" s");
    } else {
      out.appendDecimal(nanos, 0);
    }
  }

  private void appendTime(Column column, long time, TextBuffer out) {
    if (!forPeople && column.type() == Column.Type.PACKET_TIME) {
      out.append(WIRESHARK_TIME.format(Nanos.at(time, zone)));
      return;
    }
    // Rows come many to the second, and the calendar is by far the slowest part.
    if (Math.floorDiv(time, Nanos.SECOND) != spelledSecond) {
      spelledSecond = Math.floorDiv(time, Nanos.SECOND);
      secondText =
          TimeText.date(time, zone) + (forPeople ? " " : "T") + TimeText.clock(time, zone, 0);
      offsetText = forPeople ? "" : Nanos.at(time, zone).getOffset().getId();
    }
    int losslessDigits = time % Nanos.MILLISECOND == 0 ? 3 : time % Nanos.MICROSECOND == 0 ? 6 : 9;
    out.append(secondText);
    out.append(TimeText.fraction(time, forPeople ? column.digits() : losslessDigits));
    out.append(offsetText);
  }
}
