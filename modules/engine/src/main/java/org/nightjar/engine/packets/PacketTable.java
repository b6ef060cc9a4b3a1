package org.nightjar.engine.packets;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.TimedTable;

/** Packets, with every field that the core decodes as a column. */
public final class PacketTable extends TimedTable {
  public static final Column NUMBER = Column.of("frame.number", "No.", Column.Type.INTEGER, 8);
  public static final Column TIME =
      new Column("frame.time", "Time", Column.Type.PACKET_TIME, 6, 26);
  public static final Column REPLY_TIME =
      Column.of("reply.time", "Reply time", Column.Type.SECONDS, 11);
  public static final Column REQUEST = Column.of("reply.to", "Request", Column.Type.INTEGER, 8);

  public static final Column SINCE_SHOWN =
      Column.of("frame.time_delta_displayed", "Since previous shown", Column.Type.SECONDS, 12);

  /** In a view: which colouring filter a packet passes first, counted from 1, or else 0. */
  public static final Column COLOURING = Column.of("colouring", "", Column.Type.INTEGER, 2);

  static final Column EPOCH = Column.of("frame.time_epoch", "Epoch time", Column.Type.SECONDS, 20);
  static final Column LENGTH = Column.of("frame.len", "Length", Column.Type.INTEGER, 6);

  public static final List<Column> SUMMARY =
      List.of(
          NUMBER,
          TIME,
          Column.of("_ws.col.Source", "Source", Column.Type.TEXT, 13),
          Column.of("_ws.col.Destination", "Destination", Column.Type.TEXT, 13),
          Column.of("_ws.col.Protocol", "Protocol", Column.Type.TEXT, 8),
          LENGTH,
          Column.of("_ws.col.Info", "Info", Column.Type.TEXT, 60));

  private final List<PacketSource> captures;
  private final List<Column> shown;
  private final Decoding decoding;
  private final @Nullable FilterResults filter;

  public PacketTable(List<PacketSource> sources) {
    super(sources);
    this.captures = sources;
    this.filter = null;
    this.shown = SUMMARY;
    this.decoding = decodingOf(sources);
  }

  /** The packets that pass a filter. {@code colouring} holds the filters of {@link #COLOURING}. */
  public PacketTable(
      List<PacketSource> sources,
      FilterResults filter,
      List<Column> shown,
      List<ZonedFilter> colouring) {
    super(sources.stream().map(source -> new FilteredPackets(source, filter, colouring)).toList());
    this.captures = sources;
    this.filter = filter;
    this.shown = shown;
    this.decoding = decodingOf(sources);
  }

  private static Decoding decodingOf(List<PacketSource> sources) {
    return sources.isEmpty() ? Decoding.PLAIN : sources.get(0).decoding();
  }

  List<PacketSource> captures() {
    return captures;
  }

  /** Not by a column whose values change as more is indexed, or with the range. */
  @Override
  public Optional<BrowsableTable> sortedBy(Column column, boolean descending) {
    if (filter == null
        || !shown.contains(column)
        || PacketFields.looksAhead(column)
        || column.name().equals(SINCE_SHOWN.name())) {
      return Optional.empty();
    }
    return Optional.of(
        column.equals(NUMBER) && !descending
            ? this
            : new SortedPackets(this, filter.sorting(column), descending));
  }

  @Override
  public Column column(String name) {
    return PacketFields.named(name, decoding);
  }

  @Override
  public List<Column> shownColumns() {
    return shown;
  }

  @Override
  public List<Column> exportedColumns() {
    return shown.stream().map(column -> column.equals(TIME) ? EPOCH : column).distinct().toList();
  }

  @Override
  protected Column timeColumn() {
    return EPOCH;
  }
}
