package org.nightjar.cli;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;

/**
 * Starts the NetBeans Platform, unless the display is unusable, which it reports with a stack
 * trace.
 */
public final class DesktopStart {
  private DesktopStart() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (AWTError | HeadlessException | LinkageError e) {
      String cause =
          e instanceof AWTError
              ? "The display that DISPLAY names does not answer"
              : "This Java is a headless one";
      System.err.println(
          "nightjar: "
              + cause
              + ", so there is no desktop; 'nightjar --help' lists the commands that need none.");
      System.exit(1);
    }
    Class.forName("org.netbeans.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }
}
