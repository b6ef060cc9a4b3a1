package org.nightjar.engine.packets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.ProtocolCount;
import org.nightjar.proto.core.ReportRequest;

/**
 * How a capture's packets divide among protocols: a row for each, under the one that carries it.
 */
public final class ProtocolTable implements ReportTable {
  /** The protocol and those that carry it, such as {@code frame:eth:ip:udp}. */
  public static final Column PATH = Column.of("path", "Path", Column.Type.TEXT, 30);

  private static final Column TREE = Column.of("tree", "Protocol", Column.Type.TEXT, 48);
  private static final Column NAME = Column.of("protocol", "Filter name", Column.Type.TEXT, 12);
  private static final Column PACKETS = Column.of("packets", "Packets", Column.Type.INTEGER, 10);
  private static final Column PACKET_SHARE =
      Column.of("packets_pct", "% of packets", Column.Type.PERCENT, 6);
  private static final Column BYTES = Column.of("bytes", "Bytes", Column.Type.BYTES, 9);
  private static final Column BYTE_SHARE =
      Column.of("bytes_pct", "% of bytes", Column.Type.PERCENT, 6);

  private final CaptureReport report;

  public ProtocolTable(PacketSource source, ZonedFilter filter) {
    report =
        new CaptureReport(
            source, filter, step -> ReportRequest.newBuilder().setCountProtocols(step));
  }

  @Override
  public Column column(String name) {
    return Column.named(name, List.of(PATH, TREE, NAME, PACKETS, PACKET_SHARE, BYTES, BYTE_SHARE));
  }

  @Override
  public List<Column> shownColumns() {
    return List.of(TREE, NAME, PACKETS, PACKET_SHARE, BYTES, BYTE_SHARE);
  }

  @Override
  public List<Column> exportedColumns() {
    return List.of(PATH, NAME, PACKETS, PACKET_SHARE, BYTES, BYTE_SHARE);
  }

  @Override
  public View view(TimeRange range, Cancellation cancellation) {
    return Breakdown.of(report.takeTurn(range, cancellation));
  }

  @Override
  public Rows scan(TimeRange range, List<Column> columns) {
    View all = Breakdown.of(report.readAll(range));
    return Rows.of(all.page(0, all.size(), columns));
  }

  @Override
  public void close() {
    report.close();
  }

  private record Breakdown(List<ProtocolCount> counts, List<String> paths, double progress)
      implements View {
    static Breakdown of(CaptureReport.Turn turn) {
      List<String> paths = new ArrayList<>();
      List<String> carriers = new ArrayList<>();
      for (ProtocolCount count : turn.reply().getProtocolsList()) {
        carriers.subList(count.getDepth(), carriers.size()).clear();
        carriers.add(count.getName());
        paths.add(String.join(":", carriers));
      }
      return new Breakdown(turn.reply().getProtocolsList(), paths, turn.progress());
    }

    @Override
    public int size() {
      return counts.size();
    }

    @Override
    public long total() {
      return size();
    }

    @Override
    public Page page(int first, int count, List<Column> columns) {
      PageBuilder page = new PageBuilder(columns);
      for (int row = first; row < first + count; row++) {
        for (int column = 0; column < columns.size(); column++) {
          fill(page.cell(column), columns.get(column), row);
        }
        page.endRow();
      }
      return page.build();
    }

    private void fill(CellsBuilder cell, Column column, int row) {
      ProtocolCount own = counts.get(row);
      ProtocolCount all = counts.get(0);
      switch (column.name()) {
        case "path" -> cell.add(paths.get(row));
        case "tree" -> cell.add("   ".repeat(own.getDepth()) + own.getLabel());
        case "protocol" -> cell.add(own.getName());
        case "packets" -> cell.add(own.getPackets());
        case "packets_pct" -> cell.addPercent(percent(own.getPackets(), all.getPackets()));
        case "bytes" -> cell.add(own.getBytes());
        case "bytes_pct" -> cell.addPercent(percent(own.getBytes(), all.getBytes()));
        default -> throw new IllegalArgumentException(column.name());
      }
    }

    private static double percent(long part, long whole) {
      return 100.0 * (double) part / (double) Math.max(1, whole);
    }

    @Override
    public Optional<Details> details(int row) {
      return Optional.empty();
    }
  }
}
