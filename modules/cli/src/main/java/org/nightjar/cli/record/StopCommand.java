package org.nightjar.cli.record;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nightjar.cli.Console;
import org.nightjar.engine.InputException;
import org.nightjar.recording.Recording;
import org.nightjar.recording.Recording.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "End a running recording, with nothing lost.",
    description = "%nReturns once the recorder has written everything, also a report.%n",
    footer = {"%nExample:", "  nightjar stop night"})
public final class StopCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 50;

  private final Console console;

  @Parameters(paramLabel = "DIR", description = "The recording's folder.")
  private @Nullable Path folder;

  StopCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    try {
      Recording recording = Recording.open(requireNonNull(folder));
      boolean running = recording.state() == State.RUNNING;
      recording.requestStop();
      if (awaitEnd(recording) == State.CRASHED) {
        console.warn(
            "The recorder of " + folder + " died before it finished; what it wrote can be opened.");
      } else {
        console.say(running ? "Stopped " + folder + "." : folder + " had already finished.");
      }
      return 0;
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private State awaitEnd(Recording recording) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (recording.state() == State.RUNNING) {
      if (deadline - System.nanoTime() < 0) {
        throw new InputException(
            "The recorder of "
                + folder
                + " did not stop within a minute; see whether it is suspended.");
      }
      Thread.sleep(POLL_MILLIS);
    }
    while (recording.isLocked()) {
      Thread.sleep(POLL_MILLIS);
    }
    return recording.state();
  }
}
