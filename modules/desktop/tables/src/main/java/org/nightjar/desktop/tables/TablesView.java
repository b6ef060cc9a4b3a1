package org.nightjar.desktop.tables;

import java.util.List;
import javax.swing.JComponent;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.WorkspaceView;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.LogTable;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;

/** Puts the tables in every workspace. */
@ServiceProvider(service = WorkspaceView.class)
public final class TablesView implements WorkspaceView {
  @Override
  public Place place() {
    return Place.TABLES;
  }

  @Override
  public JComponent create(WorkspaceModel model) {
    Workspace data = model.data();
    return new TableTabs(model, List.of(threads(data), logs(data), packets(data)));
  }

  private static TableKind threads(Workspace data) {
    return new TableKind(
        "Threads",
        ThreadSource.class,
        null,
        () -> new ThreadTable(ThreadSource.threadsOf(data.sources(ThreadSource.class))));
  }

  private static TableKind logs(Workspace data) {
    LevelChooser level = new LevelChooser();
    return new TableKind(
        "Logs",
        LogSource.class,
        level,
        () -> new LogTable(data.sources(LogSource.class), level.filter()));
  }

  private static TableKind packets(Workspace data) {
    return new TableKind(
        "Packets",
        PacketSource.class,
        null,
        () -> new PacketTable(data.sources(PacketSource.class)));
  }
}
