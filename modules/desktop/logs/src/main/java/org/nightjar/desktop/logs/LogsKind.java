package org.nightjar.desktop.logs;

import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** Registers the tab of log records. */
@ServiceProvider(service = TableKind.class, position = 200)
public final class LogsKind implements TableKind {
  @Override
  public String title() {
    return "Logs";
  }

  @Override
  public boolean appliesTo(Workspace data) {
    return !data.sources(LogSource.class).isEmpty();
  }

  @Override
  public TableTab create(TableHost host) {
    return new LogsTab(host);
  }
}
