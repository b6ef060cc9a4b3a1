package org.nightjar.recorder;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.nightjar.recording.FileErrors;

/** Steps one source on a thread of its own, so that it can neither hold up nor end the others. */
final class SourceRunner {
  private final Source source;
  private final Journal journal;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread;

  SourceRunner(Source source, Journal journal) {
    this.source = source;
    this.journal = journal;
    thread = new Thread(this::run, "source");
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

  void awaitEnd() throws InterruptedException {
    thread.join();
  }

  private void run() {
    try (source) {
      stepUntilStopped();
      source.finish();
    } catch (IOException e) {
      fail(capitalized(FileErrors.reason(e)));
    } catch (InterruptedException | RuntimeException | OutOfMemoryError e) {
      fail(e.toString());
    }
  }

  private void stepUntilStopped() throws IOException, InterruptedException {
    long period = source.period().toNanos();
    long next = System.nanoTime() + period;
    while (!stop.await(next - System.nanoTime(), TimeUnit.NANOSECONDS) && source.step()) {
      // After a hold-up, missed steps are not made up for.
      next += period;
      if (next - System.nanoTime() < period / 2) {
        next = System.nanoTime() + period;
      }
    }
  }

  private static String capitalized(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private void fail(String reason) {
    journal.failure(source.name(), "Gave up on " + source.name() + ". " + reason + ".");
  }
}
