package org.nightjar.desktop.packets;

import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** Adds the tab of packets. */
@ServiceProvider(service = TableKind.class, position = 400)
public final class PacketsKind implements TableKind {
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
    return new PacketsTab(host);
  }
}
