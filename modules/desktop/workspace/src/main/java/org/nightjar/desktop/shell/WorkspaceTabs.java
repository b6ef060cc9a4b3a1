package org.nightjar.desktop.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.lookup.ServiceProvider;
import org.openide.windows.WindowManager;

/** Keeps the set of tabs: opens them, remembers them, and shows the welcome when there are none. */
@ServiceProvider(service = Workspaces.class)
public final class WorkspaceTabs implements Workspaces {
  private static final AtomicBoolean RESTORED = new AtomicBoolean();

  @Override
  public void open(List<Path> inputs, ReadOptions options) {
    open(
        new Inputs(
            inputs.stream().map(path -> path.toAbsolutePath().normalize()).toList(), options));
  }

  static void open(Inputs inputs) {
    if (!inputs.paths().isEmpty()) {
      // A running recording is followed already. Anything else may have changed, and is read again.
      tabs(WorkspaceTab.class).stream()
          .filter(tab -> tab.isLive() && tab.inputs().equals(inputs))
          .findAny()
          .orElseGet(() -> new WorkspaceTab(inputs))
          .reveal();
      tabs(WelcomeTab.class).forEach(Tab::close);
    }
  }

  /** Brings back the last session, or only its running recordings. The first has the sample. */
  static void restoreOnce(boolean onlyLive) {
    if (RESTORED.getAndSet(true)) {
      return;
    }
    List<Inputs> last =
        InputsList.OPEN.wasEverSaved() ? InputsList.OPEN.load() : List.of(Inputs.sample());
    last.stream()
        .filter(inputs -> inputs.paths().stream().allMatch(Files::exists))
        .filter(inputs -> !onlyLive || inputs.paths().stream().anyMatch(Workspace::isBeingRecorded))
        .forEach(WorkspaceTabs::open);
  }

  static void changed() {
    InputsList.OPEN.save(tabs(WorkspaceTab.class).stream().map(WorkspaceTab::inputs).toList());
    if (tabs(Tab.class).isEmpty()) {
      new WelcomeTab().reveal();
    }
  }

  private static <T extends Tab> List<T> tabs(Class<T> kind) {
    WindowManager windows = WindowManager.getDefault();
    return windows.getModes().stream()
        .flatMap(mode -> Arrays.stream(windows.getOpenedTopComponents(mode)))
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
