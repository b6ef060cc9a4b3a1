package org.nightjar.desktop.shell;

import java.awt.Dimension;
import java.util.concurrent.atomic.AtomicBoolean;
import org.nightjar.desktop.api.Widgets;
import org.openide.windows.OnShowing;
import org.openide.windows.WindowManager;

/** Fills the window once it shows: with what the command line named, or else the last session. */
@OnShowing
public final class Startup implements Runnable {
  private static final AtomicBoolean ASKED_FOR_INPUTS = new AtomicBoolean();

  /** Safe on any thread, also before there is a window. */
  static void whenShowing(Runnable opening) {
    ASKED_FOR_INPUTS.set(true);
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> {
              WorkspaceTabs.restoreOnce(/* onlyLive= */ true);
              opening.run();
              Widgets.mainWindow().toFront();
            });
  }

  @Override
  public void run() {
    Widgets.mainWindow().setMinimumSize(new Dimension(860, 560));
    if (!ASKED_FOR_INPUTS.get()) {
      WorkspaceTabs.restoreOnce(/* onlyLive= */ false);
      WorkspaceTabs.changed();
    }
  }
}
