package org.nightjar.desktop.tables;

import java.util.Optional;
import javax.swing.JComponent;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableKind;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.LogTable;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** The tab of log records. */
@ServiceProvider(service = TableKind.class, position = 200)
public final class LogsTable implements TableKind {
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
    LevelChooser level = new LevelChooser();
    level.addActionListener(event -> host.filterChanged());
    javax.swing.JTextArea text = Widgets.monospaced("record");
    return new TableTab() {
      @Override
      public BrowsableTable table() {
        return new LogTable(host.model().data().sources(LogSource.class), level.filter());
      }

      @Override
      public String rowNoun() {
        return "log record";
      }

      @Override
      public Optional<JComponent> bar() {
        return Optional.of(level);
      }

      @Override
      public boolean isFiltered() {
        return level.getSelectedIndex() > 0;
      }

      @Override
      public void clearFilter() {
        level.setSelectedIndex(0);
      }

      @Override
      public Optional<JComponent> detailsPane() {
        return Optional.of(Widgets.scrolling(text));
      }

      @Override
      public void showDetails(Optional<Details> details) {
        text.setText(details.map(record -> ((Details.Text) record).text()).orElse(""));
      }
    };
  }
}
