package org.nightjar.engine.unpack;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits on queues. Nothing interrupts these threads, since work is cancelled by a flag. */
final class Uninterrupted {
  private Uninterrupted() {}

  static <T> void put(BlockingQueue<T> queue, T item) {
    try {
      queue.put(item);
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  static <T> @Nullable T poll(BlockingQueue<T> queue, long millis) {
    try {
      return queue.poll(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  private static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException();
  }
}
