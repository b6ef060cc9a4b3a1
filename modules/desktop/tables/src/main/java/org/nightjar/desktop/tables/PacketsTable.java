package org.nightjar.desktop.tables;

import java.util.Optional;
import javax.swing.JComponent;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** The tab of packets. */
@ServiceProvider(service = TableKind.class, position = 400)
public final class PacketsTable implements TableKind {
  @Override
  public String title() {
    return "Packets";
  }

  @Override
  public boolean appliesTo(Workspace data) {
    return !data.sources(PacketSource.class).isEmpty();
  }

  @Override
  public TableTab create(TableHost host) {
    PacketDetails pane = new PacketDetails();
    return new TableTab() {
      @Override
      public BrowsableTable table() {
        return new PacketTable(host.model().data().sources(PacketSource.class));
      }

      @Override
      public String rowNoun() {
        return "packet";
      }

      @Override
      public Optional<JComponent> detailsPane() {
        return Optional.of(pane);
      }

      @Override
      public void showDetails(Optional<Details> details) {
        details.ifPresent(fields -> pane.show((Details.Fields) fields));
      }
    };
  }
}
