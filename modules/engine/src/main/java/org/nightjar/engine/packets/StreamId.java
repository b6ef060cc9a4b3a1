package org.nightjar.engine.packets;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;

/** A conversation of one capture, by the number that tcp.stream or udp.stream gives it. */
public record StreamId(Transport transport, long number) {
  /** What carries a conversation. */
  public enum Transport {
    TCP,
    UDP;

    public Column column() {
      return Column.of(
          name().toLowerCase(Locale.ROOT) + ".stream", "Stream", Column.Type.INTEGER, 6);
    }
  }

  /** That of the first packet in the range that passes a display filter and belongs to one. */
  public static Optional<StreamId> firstMatching(
      PacketSource source, ZonedFilter filter, TimeRange range) {
    List<Column> columns = List.of(Transport.TCP.column(), Transport.UDP.column());
    try (Rows rows = source.scan(filter, range, columns)) {
      for (Page page = rows.next(); page != null; page = rows.next()) {
        for (int row = 0; row < page.rows(); row++) {
          for (Transport transport : Transport.values()) {
            Cells numbers = page.cells().get(columns.indexOf(transport.column()));
            if (numbers.endValue(row) > numbers.firstValue(row)) {
              // In a tunnel the last is the innermost.
              return Optional.of(
                  new StreamId(transport, numbers.number(numbers.endValue(row) - 1)));
            }
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The display filter for its packets. */
  public String filter() {
    return transport.column().name() + " == " + number;
  }

  @Override
  public String toString() {
    return transport + " stream " + number;
  }
}
