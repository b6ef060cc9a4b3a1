package org.nightjar.desktop.shell;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.awt.dnd.DropTargetDragEvent;
import java.awt.dnd.DropTargetDropEvent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import javax.swing.TransferHandler;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.schema.Schema;
import org.nightjar.engine.source.ReadOptions;
import org.openide.util.Utilities;
import org.openide.util.lookup.ServiceProvider;
import org.openide.windows.ExternalDropHandler;

/** Opens what is dropped on the window in a new workspace, but for definitions of protocols. */
@ServiceProvider(service = ExternalDropHandler.class)
public final class FileDrop extends ExternalDropHandler {
  @Override
  public boolean canDrop(DropTargetDragEvent event) {
    return event.isDataFlavorSupported(DataFlavor.javaFileListFlavor);
  }

  @Override
  public boolean canDrop(DropTargetDropEvent event) {
    return event.isDataFlavorSupported(DataFlavor.javaFileListFlavor);
  }

  @Override
  public boolean handleDrop(DropTargetDropEvent event) {
    return deliver(
        event.getTransferable(), paths -> Workspaces.get().open(paths, ReadOptions.DEFAULT));
  }

  /** For a component that has its own use for dropped files. */
  static TransferHandler to(Consumer<List<Path>> receiver) {
    return new TransferHandler() {
      @Override
      public boolean canImport(TransferSupport drop) {
        boolean files = drop.isDataFlavorSupported(DataFlavor.javaFileListFlavor);
        if (files && drop.isDrop() && (drop.getSourceDropActions() & COPY) != 0) {
          // A move would tell the file manager to delete the original.
          drop.setDropAction(COPY);
        }
        return files;
      }

      @Override
      public boolean importData(TransferSupport drop) {
        return deliver(drop.getTransferable(), receiver);
      }
    };
  }

  private static void define(List<Path> files) {
    WorkspaceModel model = Utilities.actionsGlobalContext().lookup(WorkspaceModel.class);
    Link link = new Link.Definitions(files);
    if (model != null && Links.of(model).leadsSomewhere(link)) {
      Links.of(model).follow(link);
    } else {
      Messages.show("Add Definition", "A definition decodes packets, so open a capture first.");
    }
  }

  private static boolean deliver(Transferable dropped, Consumer<List<Path>> receiver) {
    try {
      List<?> files = (List<?>) dropped.getTransferData(DataFlavor.javaFileListFlavor);
      List<Path> paths = files.stream().map(file -> ((File) file).toPath()).toList();
      SwingUtilities.invokeLater(
          () -> {
            if (!paths.isEmpty() && paths.stream().allMatch(Schema::isNamedAsOne)) {
              define(paths);
            } else {
              receiver.accept(paths);
            }
          });
      return !paths.isEmpty();
    } catch (IOException | UnsupportedFlavorException e) {
      return false;
    }
  }
}
