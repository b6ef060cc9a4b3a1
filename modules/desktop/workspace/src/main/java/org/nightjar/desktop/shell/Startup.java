package org.nightjar.desktop.shell;

import java.awt.Dimension;
import java.awt.Frame;
import java.util.concurrent.atomic.AtomicBoolean;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.windows.OnShowing;
import org.openide.windows.WindowManager;

/** Fills the window once it shows: with what the command line named, or else the last session. */
@OnShowing
public final class Startup implements Runnable {
  /** On a lower screen, the first start takes all of it. */
  private static final int SMALL_SCREEN = 950;

  private static final AtomicBoolean ASKED_FOR_INPUTS = new AtomicBoolean();

  /** Safe on any thread, also before there is a window. */
  static void whenShowing(Runnable opening) {
    ASKED_FOR_INPUTS.set(true);
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> {
              WorkspaceTabs.restoreOnce(/* onlyLive= */ true, opening);
              Widgets.mainWindow().toFront();
            });
  }

  @Override
  public void run() {
    Frame window = Widgets.mainWindow();
    window.setMinimumSize(new Dimension(860, 560));
    if (!InputsList.OPEN.wasEverSaved()
        && window.getGraphicsConfiguration().getBounds().height < SMALL_SCREEN) {
      window.setExtendedState(Frame.MAXIMIZED_BOTH);
    }
    if (!ASKED_FOR_INPUTS.get()) {
      WorkspaceTabs.restoreOnce(/* onlyLive= */ false, WorkspaceTabs::changed);
    }
  }
}
