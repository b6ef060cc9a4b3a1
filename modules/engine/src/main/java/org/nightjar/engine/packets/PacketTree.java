package org.nightjar.engine.packets;

import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.table.Details;
import org.nightjar.proto.core.FrameDetail;

/**
 * Every field of a packet.
 *
 * @param sources the frame, then bytes that were reassembled or unpacked for it
 * @param nodes each followed by its children
 */
public record PacketTree(List<Source> sources, List<Node> nodes) implements Details {
  /** {@code bytes} is read-only. */
  public record Source(String label, ByteBuffer bytes) {}

  /**
   * One line of the tree. A derived value has no bytes, and length 0.
   *
   * @param source a place in {@link #sources}
   * @param filter a display filter for packets with the same value
   */
  public record Node(
      int depth,
      String name,
      String text,
      int source,
      int offset,
      int length,
      String value,
      String filter) {}

  static PacketTree of(FrameDetail detail) {
    return new PacketTree(
        detail.getSourcesList().stream()
            .map(from -> new Source(from.getLabel(), from.getData().asReadOnlyByteBuffer().slice()))
            .toList(),
        detail.getNodesList().stream()
            .map(
                node ->
                    new Node(
                        node.getDepth(),
                        node.getField(),
                        node.getText(),
                        node.getSource(),
                        node.getOffset(),
                        node.getLength(),
                        node.getValue(),
                        node.getFilter()))
            .toList());
  }
}
