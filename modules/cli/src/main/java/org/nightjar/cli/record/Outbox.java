package org.nightjar.cli.record;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Prints on a thread of its own, so that a terminal which has stopped reading holds up no source.
 * Beyond a limit, what is posted is dropped; the recording's events still have it.
 */
final class Outbox {
  private static final int MOST_WAITING = 1000;

  private final ThreadPoolExecutor printer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MOST_WAITING),
          task -> {
            Thread thread = new Thread(task, "messages");
            thread.setDaemon(true);
            return thread;
          },
          new ThreadPoolExecutor.DiscardPolicy());

  void post(Runnable printing) {
    printer.execute(printing);
  }

  /** Returns whether all that was posted has been printed in time. */
  boolean awaitPrinted(Duration patience) throws InterruptedException {
    CountDownLatch printed = new CountDownLatch(1);
    post(printed::countDown);
    return printed.await(patience.toNanos(), TimeUnit.NANOSECONDS);
  }
}
