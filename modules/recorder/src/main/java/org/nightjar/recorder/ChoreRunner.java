package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.nightjar.recording.common.FileErrors;

/** Steps one chore on a thread of its own, so that it can neither hold up nor end the others. */
final class ChoreRunner {
  private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(3);

  private final Set<String> toldReasons = new HashSet<>();
  private final Chore chore;
  private final Journal journal;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread;

  ChoreRunner(Chore chore, Journal journal) {
    this.chore = chore;
    this.journal = journal;
    thread = new Thread(this::run, chore.name());
  }

  void start() {
    thread.start();
  }

  boolean isRunning() {
    return thread.isAlive();
  }

  void requestStop() {
    stop.countDown();
  }

  /** Returns when all have done what was left. */
  static void stopAll(List<ChoreRunner> runners) throws InterruptedException {
    runners.forEach(ChoreRunner::requestStop);
    for (ChoreRunner runner : runners) {
      runner.thread.join();
    }
  }

  private void run() {
    try (chore) {
      stepUntilStopped();
      chore.finish();
    } catch (IOException e) {
      fail(capitalized(FileErrors.reason(e)));
    } catch (InterruptedException | RuntimeException | OutOfMemoryError e) {
      fail(e.toString());
    }
  }

  private void stepUntilStopped() throws InterruptedException {
    long period = chore.period().toNanos();
    long next = System.nanoTime() + period;
    while (!stop.await(next - System.nanoTime(), TimeUnit.NANOSECONDS) && step()) {
      // After a hold-up, missed steps are not made up for.
      next += period;
      if (next - System.nanoTime() < period / 2) {
        next = System.nanoTime() + period;
      }
    }
  }

  /** A file system may recover, so a failed step is tried again after a rest. */
  private boolean step() throws InterruptedException {
    try {
      return chore.step();
    } catch (IOException e) {
      String reason = capitalized(FileErrors.reason(e));
      if (toldReasons.add(reason)) {
        journal.failure(
            chore.name(), "Trouble with " + chore.name() + ". " + reason + ". It is tried again.");
      }
      return !stop.await(REST_AFTER_FAILURE.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  private static String capitalized(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private void fail(String reason) {
    if (toldReasons.add(reason)) {
      journal.failure(chore.name(), "Gave up on " + chore.name() + ". " + reason + ".");
    }
  }
}
