package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.saved.WorkspaceFile;
import org.nightjar.engine.source.Names;

/** Gives a workspace's file a place. */
final class SaveAs {
  private SaveAs() {}

  /** Suggests a name beside {@code near}, and hands over what keeps the new file up to date. */
  static void ask(OpenWorkspace model, Path near, Consumer<Autosave> onSaved) {
    String name = Names.of(near.toString()).replaceFirst("(?<=.)\\.[^.]*$", "");
    FileDialogs.chooseOutput(
            "Save Workspace As",
            near.resolveSibling(name + "." + WorkspaceFile.ENDING).toString(),
            WorkspaceFile.ENDING)
        .map(file -> file.toAbsolutePath().normalize())
        .ifPresent(
            file -> {
              model.fixZone();
              Setup setup = model.setup();
              new Background<>(onSaved, sentence -> Messages.show("Cannot Save", sentence))
                  .request(
                      cancellation -> {
                        WorkspaceFile.write(setup, file);
                        return new Autosave(file, setup);
                      });
            });
  }
}
