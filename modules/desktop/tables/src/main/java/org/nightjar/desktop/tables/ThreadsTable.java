package org.nightjar.desktop.tables;

import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** The tab of threads. */
@ServiceProvider(service = TableKind.class, position = 100)
public final class ThreadsTable implements TableKind {
  @Override
  public String title() {
    return "Threads";
  }

  @Override
  public boolean appliesTo(Workspace data) {
    return !data.sources(ThreadSource.class).isEmpty();
  }

  @Override
  public TableTab create(TableHost host) {

    return new TableTab() {
      @Override
      public BrowsableTable table() {
        return new ThreadTable(
            ThreadSource.threadsOf(host.model().data().sources(ThreadSource.class)));
      }

      @Override
      public String rowNoun() {
        return "thread";
      }
    };
  }
}
