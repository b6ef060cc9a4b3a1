package org.nightjar.cli;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import picocli.CommandLine.Option;

/** The length of the rolling average of CPU. */
final class WindowOption {
  @Option(
      names = "--window",
      paramLabel = "TIME",
      description =
          "The length of the centred rolling average. Default: 15s, or less in a chart of a short range.")
  private @Nullable String window;

  long nanos() {
    return nanosOr(ThreadSeries.DEFAULT_WINDOW);
  }

  long nanosOr(long otherwise) {
    if (window == null) {
      return otherwise;
    }
    long nanos = Durations.parse(window);
    if (nanos < Nanos.MILLISECOND) {
      throw new UsageException("--window must be at least 1ms.");
    }
    return nanos;
  }
}
