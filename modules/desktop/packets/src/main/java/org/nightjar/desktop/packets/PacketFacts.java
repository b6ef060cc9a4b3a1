package org.nightjar.desktop.packets;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.nightjar.engine.packets.PacketTree;
import org.nightjar.engine.packets.StreamId;
import org.nightjar.engine.table.View;

/** What the actions on a packet need to know, read from its field tree. */
record PacketFacts(PacketTree tree) {
  /** Fields whose value is another packet's number. */
  private static final Pattern LINKS =
      Pattern.compile(
          "(.*[._])?(re(sp|sponse|quest|ply|assembled)[._](in|to)|(acks|ack|rto|request|response)_frame)"
              + "|(tcp\\.segment|ip(v6)?\\.fragment)");

  /** Decodes a row, so keep it off the event thread. */
  static PacketFacts at(View view, int row) {
    return new PacketFacts((PacketTree) view.details(row).orElseThrow());
  }

  static OptionalLong linkIn(PacketTree.Node node) {
    return LINKS.matcher(node.name()).matches() && node.value().matches("\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(node.value()))
        : OptionalLong.empty();
  }

  Optional<PacketTree.Node> first(String field) {
    return tree.nodes().stream().filter(node -> node.name().equals(field)).findFirst();
  }

  /** The last of these fields, which in a tunnel is the innermost. */
  private Optional<PacketTree.Node> last(String... fields) {
    List<String> names = List.of(fields);
    return tree.nodes().stream()
        .filter(node -> names.contains(node.name()))
        .reduce((earlier, later) -> later);
  }

  /** The request that this packet answers, or else the reply to it. */
  OptionalLong partner() {
    return first("reply.to")
        .or(() -> first("reply.in"))
        .map(PacketFacts::linkIn)
        .orElse(OptionalLong.empty());
  }

  Optional<StreamId> stream() {
    return last("tcp.stream", "udp.stream")
        .map(
            node ->
                new StreamId(
                    node.name().startsWith("tcp") ? StreamId.Transport.TCP : StreamId.Transport.UDP,
                    Long.parseLong(node.value())));
  }

  /** Such as {@code tcp.port==9000}, with the lower port, which is usually the server's. */
  Optional<String> portRule() {
    return last("tcp.srcport", "udp.srcport")
        .map(
            source -> {
              String transport = source.name().substring(0, 3);
              PacketTree.Node destination = last(transport + ".dstport").orElse(source);
              return transport
                  + ".port=="
                  + Math.min(
                      Integer.parseInt(source.value()), Integer.parseInt(destination.value()));
            });
  }
}
