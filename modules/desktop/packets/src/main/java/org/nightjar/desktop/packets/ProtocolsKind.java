package org.nightjar.desktop.packets;

import java.util.LinkedHashSet;
import java.util.List;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.ProtocolTable;
import org.nightjar.engine.packets.ReportTable;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** Adds the tab that divides the packets among their protocols. */
@ServiceProvider(service = TableKind.class, position = 600)
public final class ProtocolsKind implements TableKind {
  @Override
  public String title() {
    return "Protocols";
  }

  @Override
  public boolean appliesTo(Workspace data) {
    return !data.sources(PacketSource.class).isEmpty();
  }

  @Override
  public TableTab create(TableHost host) {
    return new ReportTab(host, title(), "A double click shows the packets.") {
      @Override
      ReportTable open(PacketSource capture, ZonedFilter filter) {
        return new ProtocolTable(capture, filter);
      }

      @Override
      public String rowNoun() {
        return "protocol";
      }

      @Override
      public List<Column> hiddenColumns() {
        return List.of(ProtocolTable.PATH);
      }

      @Override
      String filterFor(Row row) {
        List<String> path = List.of(row.text(ProtocolTable.PATH.name()).split(":"));
        return String.join(
            " && ", new LinkedHashSet<>(path.subList(path.size() > 1 ? 1 : 0, path.size())));
      }
    };
  }
}
