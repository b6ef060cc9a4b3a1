package org.nightjar.cli.record;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.nightjar.cli.Console;
import org.nightjar.engine.time.Durations;
import org.nightjar.recorder.Outcome;
import org.nightjar.recorder.Plan;
import org.nightjar.recorder.Recorder;
import org.nightjar.recorder.WrongCallException;
import org.nightjar.recording.common.Sizes;

/** Makes a recording in this process, and tells the user how it goes. */
final class RecordRun {
  private static final Duration PATIENCE_WITH_TERMINAL = Duration.ofSeconds(10);

  private final Outbox outbox = new Outbox();
  private final Path folder;
  private final boolean detached;
  private final boolean report;
  private final Terminal terminal;
  private final Recorder recorder;

  RecordRun(Plan plan, boolean detached, boolean report, Console console) {
    this.folder = plan.folder();
    this.detached = detached;
    this.report = report;
    terminal = new Terminal(console);
    recorder =
        detached
            ? new Recorder(plan, this::warn)
            : new Recorder(plan, this::warn, terminal.streams());
  }

  /** Returns the exit status. */
  int run() throws InterruptedException {
    StopSignals signals = new StopSignals(recorder::stop);
    int status = 1;
    try {
      status = record();
      outbox.awaitPrinted(PATIENCE_WITH_TERMINAL);
      return status;
    } finally {
      signals.release(status);
    }
  }

  /** Failures are told here, since after a signal the process ends as soon as this returns. */
  private int record() throws InterruptedException {
    try (recorder) {
      announce(recorder.start());
      outbox.post(() -> terminal.showStatus(() -> StatusText.line(recorder.progress())));
      Outcome outcome;
      try {
        outcome = recorder.awaitEnd();
      } finally {
        outbox.post(terminal::endStatus);
      }
      summarize(outcome);
      if (report) {
        writeReport();
      }
      return outcome.status();
    } catch (WrongCallException | IOException e) {
      say("nightjar: " + e.getMessage());
      return e instanceof WrongCallException ? 2 : 1;
    }
  }

  private void say(String line) {
    outbox.post(() -> terminal.say(line));
  }

  private void warn(String sentence) {
    outbox.post(() -> terminal.warn(sentence));
  }

  private void announce(List<String> sources) {
    String ending =
        detached
            ? "It runs in the background; see 'nightjar status' and 'nightjar stop'."
            : "Ctrl+C stops it.";
    say(Launcher.READY + String.join(", ", sources) + " into " + folder + ". " + ending);
  }

  private void summarize(Outcome outcome) throws IOException {
    RecordingStatus status = RecordingStatus.of(folder);
    String contents = StatusText.contents(status.usage());
    say(
        "Recorded "
            + Durations.format(outcome.length().toNanos())
            + " into "
            + folder
            + " ("
            + (contents.isEmpty() ? Sizes.format(status.usage().bytes()) : contents)
            + "). "
            + outcome.reason());
    status.givenUp().forEach(this::say);
    status.troubles().forEach(this::warn);
  }

  private void writeReport() throws IOException, InterruptedException {
    Path page = folder.resolve("report.html");
    if (Launcher.ofThisProcess().report(folder, page)) {
      say("Its report is " + page + ".");
    } else {
      warn("The report could not be written; 'nightjar report' tries again.");
    }
  }
}
