package org.nightjar.desktop.packets;

import java.util.Locale;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.packets.ConversationField;
import org.nightjar.engine.packets.ConversationTable;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.ReportTable;
import org.nightjar.engine.packets.StreamId;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** Adds the tab of TCP and UDP conversations. */
@ServiceProvider(service = TableKind.class, position = 500)
public final class ConversationsKind implements TableKind {
  @Override
  public String title() {
    return "Conversations";
  }

  @Override
  public boolean appliesTo(Workspace data) {
    return !data.sources(PacketSource.class).isEmpty();
  }

  @Override
  public TableTab create(TableHost host) {
    return new ReportTab(host, title(), "A heading sorts; a double click shows the packets.") {
      @Override
      ReportTable open(PacketSource capture, ZonedFilter filter) {
        return new ConversationTable(capture, filter);
      }

      @Override
      public String rowNoun() {
        return "conversation";
      }

      @Override
      String filterFor(Row row) {
        return stream(row).filter();
      }

      @Override
      public void fillRowMenu(JPopupMenu menu, Row row, Column column) {
        super.fillRowMenu(menu, row, column);
        menu.add(
            Widgets.menuItem("Show All Packets of Its Server", () -> packets().apply(server(row))));
        menu.add(
            Widgets.menuItem(
                "Follow Stream", () -> packets().navigation().follow(capture(), stream(row))));
      }
    };
  }

  private static String cell(Row row, ConversationField field) {
    return row.text(field.column().name());
  }

  private static StreamId stream(Row row) {
    return new StreamId(
        StreamId.Transport.valueOf(cell(row, ConversationField.TRANSPORT).toUpperCase(Locale.ROOT)),
        Long.parseLong(cell(row, ConversationField.STREAM)));
  }

  private static String server(Row row) {
    String address = cell(row, ConversationField.SERVER);
    return (address.contains(":") ? "ipv6" : "ip")
        + ".addr == "
        + address
        + " && "
        + cell(row, ConversationField.TRANSPORT)
        + ".port == "
        + cell(row, ConversationField.SERVER_PORT);
  }
}
