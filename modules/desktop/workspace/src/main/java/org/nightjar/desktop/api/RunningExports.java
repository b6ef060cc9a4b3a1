package org.nightjar.desktop.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.widgets.Messages;

/** The exports of a workspace that are still being written. They end when it closes. */
public final class RunningExports extends Part {
  private final List<Export> running = new ArrayList<>();

  private RunningExports(WorkspaceModel model) {
    model.on(WorkspaceModel.Change.CLOSED, this::stopAll);
  }

  public static RunningExports of(WorkspaceModel model) {
    return model.part(RunningExports.class, RunningExports::new);
  }

  public Optional<Export> oldest() {
    return running.stream().findFirst();
  }

  void add(Export export) {
    running.add(export);
    changed();
  }

  void remove(Export export) {
    running.remove(export);
    changed();
  }

  private void stopAll() {
    List<Export> cut = running.stream().filter(export -> !export.requested()).toList();
    cut.forEach(Export::stop);
    if (!cut.isEmpty()) {
      SwingUtilities.invokeLater(
          () ->
              Messages.show(
                  "Export Stopped",
                  "The workspace was closed or read anew before its export was written."));
    }
  }
}
