package org.nightjar.system.windows;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.Jna;
import org.nightjar.system.Launching;
import org.nightjar.system.User;

final class WindowsLaunching implements Launching {
  private static final int PROCESS_SET_INFORMATION = 0x200;
  private static final int BELOW_NORMAL_PRIORITY_CLASS = 0x4000;

  @Override
  public Process startAtLowPriority(ProcessBuilder builder) throws IOException {
    Process started = builder.start();
    long handle = Kernel32.OpenProcess(PROCESS_SET_INFORMATION, false, (int) started.pid());
    Kernel32.SetPriorityClass(handle, BELOW_NORMAL_PRIORITY_CLASS);
    Kernel32.CloseHandle(handle);
    return started;
  }

  /** Java gives a program a hidden console of its own, unless it inherits a standard stream. */
  @Override
  public List<String> detached(List<String> command) {
    return WindowsCommandLines.quoted(command);
  }

  @Override
  public OutputPipe openPipe(@Nullable User writer) throws IOException {
    Jna.load();
    return new WindowsPipe();
  }
}
