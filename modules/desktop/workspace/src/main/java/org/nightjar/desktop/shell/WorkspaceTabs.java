package org.nightjar.desktop.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.engine.source.ReadOptions;
import org.openide.util.lookup.ServiceProvider;
import org.openide.windows.WindowManager;

/** Keeps the set of tabs: opens them, remembers them, and shows the welcome when there are none. */
@ServiceProvider(service = Workspaces.class)
public final class WorkspaceTabs implements Workspaces {
  @Override
  public void open(List<Path> inputs, ReadOptions options) {
    open(
        new Inputs(
            inputs.stream().map(path -> path.toAbsolutePath().normalize()).toList(), options));
  }

  static void open(Inputs inputs) {
    if (!inputs.paths().isEmpty()) {
      new WorkspaceTab(inputs).reveal();
      tabs(WelcomeTab.class).forEach(Tab::close);
    }
  }

  /** Brings back the last session. The first one has the sample. */
  static void restore() {
    List<Inputs> last =
        InputsList.OPEN.wasEverSaved() ? InputsList.OPEN.load() : List.of(Inputs.sample());
    last.stream()
        .filter(inputs -> inputs.paths().stream().allMatch(Files::exists))
        .forEach(WorkspaceTabs::open);
    changed();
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
