package org.nightjar.engine.packets;

import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;

/** What is shown of a packet whose segment a running recording has just given up. */
final class GivenUpRows {
  private static final String SENTENCE = "This packet was given up to make room.";

  private GivenUpRows() {}

  static Page page(List<Column> columns, int row, long time) {
    PageBuilder page = new PageBuilder(columns);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (column.name().equals(PacketTable.NUMBER.name())) {
        page.cell(i).add(row + 1L);
      } else if (column.type().isTime() || column.name().equals(PacketTable.EPOCH.name())) {
        page.cell(i).add(time);
      } else if (column.name().equalsIgnoreCase("_ws.col.info")) {
        page.cell(i).add(SENTENCE);
      }
    }
    page.endRow();
    return page.build();
  }

  static PacketTree tree() {
    return new PacketTree(
        List.of(new PacketTree.Source("Frame", ByteBuffer.allocate(0))),
        List.of(new PacketTree.Node(0, "", SENTENCE, 0, 0, 0, "", "")));
  }
}
