package org.nightjar.cli.record;

import java.util.concurrent.CompletableFuture;

/**
 * Turns Ctrl+C, SIGTERM and, unless the launcher ignores it, SIGHUP into a request to stop, and
 * holds the JVM until it is met.
 */
public final class StopSignals {
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Thread hook;

  public StopSignals(Runnable stop) {
    hook =
        new Thread(
            () -> {
              stop.run();
              // Left alone, the JVM would end with 128 plus the signal's number.
              Runtime.getRuntime().halt(status.join());
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Says that the work is over. If a signal came, the process now ends with this status. */
  public void release(int exitStatus) {
    status.complete(exitStatus);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running.
    }
  }
}
