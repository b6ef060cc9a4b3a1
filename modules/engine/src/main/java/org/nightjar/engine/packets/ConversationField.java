package org.nightjar.engine.packets;

import static org.nightjar.engine.table.Column.Type.INTEGER;
import static org.nightjar.engine.table.Column.Type.TEXT;
import static org.nightjar.engine.table.Column.Type.TIME;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.proto.core.Conversation;
import org.nightjar.proto.core.OrderConversations;

/**
 * The columns of a {@link ConversationTable}. Each is named as the core's key for sorting by it.
 */
public enum ConversationField {
  TRANSPORT("transport", "Over", TEXT, 4),
  STREAM("stream", "Stream", INTEGER, 6),
  CLIENT("client", "Client", TEXT, 13),
  CLIENT_PORT("client_port", "Port", INTEGER, 5),
  SERVER("server", "Server", TEXT, 13),
  SERVER_PORT("server_port", "Port", INTEGER, 5),
  PROTOCOL("protocol", "Protocol", TEXT, 8),
  PACKETS("packets", "Packets", INTEGER, 7),
  BYTES("bytes", "Bytes", Column.Type.BYTES, 9),
  CLIENT_PACKETS("client_packets", "Packets →", INTEGER, 7),
  CLIENT_BYTES("client_bytes", "Bytes →", Column.Type.BYTES, 8),
  SERVER_PACKETS("server_packets", "Packets ←", INTEGER, 7),
  SERVER_BYTES("server_bytes", "Bytes ←", Column.Type.BYTES, 8),
  START("start", "Start", TIME, 23),
  DURATION("duration_ns", "Duration", Column.Type.DURATION, 8),
  ROUND_TRIP("rtt_ns", "RTT", Column.Type.DURATION, 7),
  REPLIES("replies", "Replies", INTEGER, 6),
  MEAN_REPLY("reply_mean_ns", "Mean TTFB", Column.Type.DURATION, 7),
  LONGEST_REPLY("reply_max_ns", "Worst TTFB", Column.Type.DURATION, 7),
  RETRANSMISSIONS("retransmissions", "Retransm.", INTEGER, 6);

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings and numbers.
  private final Column column;

  ConversationField(String name, String label, Column.Type type, int width) {
    this.column = Column.of(name, label, type, width);
  }

  public Column column() {
    return column;
  }

  static List<Column> columns() {
    return Arrays.stream(values()).map(ConversationField::column).toList();
  }

  static ConversationField of(Column column) {
    return values()[columns().indexOf(column)];
  }

  OrderConversations.Key key() {
    return OrderConversations.Key.valueOf(name());
  }

  void addTo(CellsBuilder cell, Conversation from) {
    switch (this) {
      case TRANSPORT -> cell.add(from.getTransport().name().toLowerCase(Locale.ROOT));
      case STREAM -> cell.add(from.getStream());
      case CLIENT -> cell.add(from.getEnds().getClient());
      case CLIENT_PORT -> cell.add(from.getEnds().getClientPort());
      case SERVER -> cell.add(from.getEnds().getServer());
      case SERVER_PORT -> cell.add(from.getEnds().getServerPort());
      case PROTOCOL -> cell.add(from.getProtocol());
      case PACKETS -> cell.add(from.getClientPackets() + from.getServerPackets());
      case BYTES -> cell.add(from.getClientBytes() + from.getServerBytes());
      case CLIENT_PACKETS -> cell.add(from.getClientPackets());
      case CLIENT_BYTES -> cell.add(from.getClientBytes());
      case SERVER_PACKETS -> cell.add(from.getServerPackets());
      case SERVER_BYTES -> cell.add(from.getServerBytes());
      case START -> addIf(from.hasStartNs(), from.getStartNs(), cell);
      case DURATION -> addIf(from.hasStartNs(), from.getDurationNs(), cell);
      case ROUND_TRIP -> addIf(from.hasRoundTripNs(), from.getRoundTripNs(), cell);
      case REPLIES -> cell.add(from.getReplies());
      case MEAN_REPLY -> addIf(from.getReplies() > 0, from.getMeanReplyNs(), cell);
      case LONGEST_REPLY -> addIf(from.getReplies() > 0, from.getLongestReplyNs(), cell);
      case RETRANSMISSIONS -> cell.add(from.getRetransmissions());
    }
  }

  private static void addIf(boolean known, long value, CellsBuilder cell) {
    if (known) {
      cell.add(value);
    }
  }
}
