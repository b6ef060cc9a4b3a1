package org.nightjar.recorder;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.common.Sizes;
import org.nightjar.system.Machine;

/** The chores that look after a recording's folder while its sources fill it. */
final class Upkeep {
  private static final long POLL_MILLIS = 20;

  private final @Nullable Summarizing summarizing;
  private final @Nullable ChoreRunner summarizer;
  private final List<ChoreRunner> others = new ArrayList<>();

  Upkeep(Machine machine, Plan plan, RecordingWriter recording, Journal journal) {
    summarizing =
        plan.summarizer().isEmpty()
            ? null
            : new Summarizing(machine, plan.summarizer(), recording, journal);
    summarizer = summarizing == null ? null : new ChoreRunner(summarizing, journal);
    others.add(
        new ChoreRunner(
            new Housekeeping(plan, recording.storage(), this::checkSummarizer, journal), journal));
    others.add(new ChoreRunner(new Syncing(recording.storage()), journal));
    if (!plan.captures().isEmpty() && recording.freeBytes() < plan.maxBytes()) {
      journal.warn(
          "The disk has only "
              + Sizes.format(recording.freeBytes())
              + " free, and capturing pauses when it is full; a --max-size below that keeps the newest packets instead.");
    }
  }

  void start() {
    others.forEach(ChoreRunner::start);
    if (summarizer != null) {
      summarizer.start();
    }
  }

  /** Call it once the sources have ended. */
  void stop() throws InterruptedException {
    if (summarizing != null && summarizer != null) {
      summarizing.windDown();
      summarizer.requestStop();
      while (summarizer.isRunning()) {
        summarizing.endChildIfLate();
        Thread.sleep(POLL_MILLIS);
      }
    }
    ChoreRunner.stopAll(others);
  }

  /** Returns whether it is at work. */
  private boolean checkSummarizer() {
    if (summarizing == null || summarizer == null) {
      return false;
    }
    summarizing.endChildIfLate();
    return summarizer.isRunning() && summarizing.isWorking();
  }
}
