package org.nightjar.engine.packets;

import java.util.List;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.TimedTable;

/** Packets, with every field that the core decodes as a column. */
public final class PacketTable extends TimedTable {
  static final Column EPOCH = Column.of("frame.time_epoch", "Epoch time", Column.Type.SECONDS, 20);
  static final Column LENGTH = Column.of("frame.len", "Length", Column.Type.INTEGER, 6);

  private static final Column TIME =
      new Column("frame.time", "Time", Column.Type.PACKET_TIME, 6, 26);

  public PacketTable(List<PacketSource> sources) {
    super(sources);
  }

  @Override
  public Column column(String name) {
    return PacketFields.named(name);
  }

  @Override
  public List<Column> shownColumns() {
    return summary(TIME);
  }

  @Override
  public List<Column> exportedColumns() {
    return summary(EPOCH);
  }

  private static List<Column> summary(Column time) {
    return List.of(
        Column.of("frame.number", "No.", Column.Type.INTEGER, 8),
        time,
        Column.of("_ws.col.Source", "Source", Column.Type.TEXT, 13),
        Column.of("_ws.col.Destination", "Destination", Column.Type.TEXT, 13),
        Column.of("_ws.col.Protocol", "Protocol", Column.Type.TEXT, 8),
        LENGTH,
        Column.of("_ws.col.Info", "Info", Column.Type.TEXT, 60));
  }

  @Override
  protected Column timeColumn() {
    return EPOCH;
  }
}
