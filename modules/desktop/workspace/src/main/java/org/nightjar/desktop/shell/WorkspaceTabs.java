package org.nightjar.desktop.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.InputException;
import org.nightjar.engine.saved.Folders;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.saved.WorkspaceFile;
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
    if (!inputs.isEmpty()) {
      inTwoSteps(() -> prepare(inputs, options));
    }
  }

  static void open(Inputs entry) {
    inTwoSteps(() -> prepare(entry));
  }

  /** Files may be slow, so they are read off the event thread. What that gives then runs on it. */
  private static void inTwoSteps(Supplier<Runnable> reading) {
    new Background<Runnable>(Runnable::run, WorkspaceTabs::refuse)
        .request(
            cancellation -> {
              Autosave.flush();
              return reading.get();
            });
  }

  private static Runnable prepare(List<Path> inputs, ReadOptions options) {
    List<Path> paths = Folders.opened(inputs);
    if (paths.size() == 1 && WorkspaceFile.isOne(paths.get(0))) {
      return prepareFile(paths.get(0));
    }
    Setup fresh = Setup.of(paths, options);
    return prepareInputs(fresh.state().isEmpty() ? UnnamedFiles.recalling(fresh) : fresh);
  }

  /** An entry of a list opens from its file, unless that is an unnamed one that has gone. */
  private static Runnable prepare(Inputs entry) {
    return entry.name().isPresent() || Files.exists(entry.file())
        ? prepareFile(entry.file())
        : prepareInputs(new Setup(entry.paths(), ReadOptions.DEFAULT, Saved.EMPTY));
  }

  private static Runnable prepareFile(Path file) {
    Predicate<WorkspaceTab> isIt = tab -> file.equals(tab.inputs().file());
    try {
      Setup setup = WorkspaceFile.read(file);
      if (setup.inputs().stream().noneMatch(Files::exists)) {
        throw new InputException(
            "None of this workspace's inputs is there any more; the first was "
                + setup.inputs().get(0)
                + ".");
      }
      Autosave autosave = new Autosave(file, setup);
      return () -> revealOrElse(isIt, () -> reveal(new WorkspaceTab(setup, autosave)));
    } catch (InputException e) {
      // Later, so that a session goes on being restored and the welcome can show behind it.
      return () ->
          revealOrElse(isIt, () -> SwingUtilities.invokeLater(() -> refuse(Messages.sentence(e))));
    }
  }

  /** A running recording is followed already. Anything else may have changed, and is read again. */
  private static Runnable prepareInputs(Setup setup) {
    boolean live = setup.inputs().stream().anyMatch(Workspace::isBeingRecorded);
    Autosave autosave = new Autosave(UnnamedFiles.fresh(), null);
    return () ->
        revealOrElse(
            tab -> live && tab.inputs().paths().equals(setup.inputs()),
            () -> reveal(new WorkspaceTab(setup, autosave)));
  }

  private static void revealOrElse(Predicate<WorkspaceTab> isIt, Runnable otherwise) {
    tabs(WorkspaceTab.class).stream()
        .filter(isIt)
        .findAny()
        .ifPresentOrElse(WorkspaceTabs::reveal, otherwise);
  }

  private static void reveal(WorkspaceTab tab) {
    tab.reveal();
    tabs(WelcomeTab.class).forEach(Tab::close);
  }

  private static void refuse(String sentence) {
    changed();
    Messages.show("Cannot Open", sentence);
  }

  /** Brings back the last session, or only its running recordings, and then goes on. */
  static void restoreOnce(boolean onlyLive, Runnable then) {
    if (RESTORED.getAndSet(true)) {
      then.run();
      return;
    }
    inTwoSteps(
        () -> {
          List<Runnable> openings = prepareSession(onlyLive);
          return () -> {
            openings.forEach(Runnable::run);
            then.run();
          };
        });
  }

  /** The first session has the sample. */
  private static List<Runnable> prepareSession(boolean onlyLive) {
    List<Inputs> last =
        InputsList.OPEN.wasEverSaved()
            ? InputsList.OPEN.load()
            : List.of(new Inputs(Inputs.sample(), UnnamedFiles.fresh()));
    UnnamedFiles.tidy(Stream.concat(last.stream(), InputsList.RECENT.load().stream()).toList());
    return last.stream()
        .filter(inputs -> inputs.paths().stream().anyMatch(Files::exists))
        .filter(inputs -> !onlyLive || inputs.paths().stream().anyMatch(Workspace::isBeingRecorded))
        .map(WorkspaceTabs::prepare)
        .toList();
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
