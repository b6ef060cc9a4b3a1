package org.nightjar.engine.logs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Does a series of jobs on all cores, a few ahead of the one thread that takes their results in
 * order. Each job is done in one of a few reused slots.
 */
final class Pipeline<S> implements AutoCloseable {
  /** The jobs of one pipeline. Only {@link #work} runs on other threads. */
  interface Jobs<S> {
    S newSlot();

    boolean hasMore();

    /** Tells the slot what its next job is. */
    void assign(S slot) throws IOException;

    void work(S slot) throws IOException;

    void release(S slot);
  }

  private static final int WORKERS = Math.min(8, Runtime.getRuntime().availableProcessors());
  private static final ExecutorService POOL =
      Executors.newFixedThreadPool(
          WORKERS,
          task -> {
            Thread thread = new Thread(task, "Nightjar log reader");
            thread.setDaemon(true);
            return thread;
          });

  private final Jobs<S> jobs;
  private final List<S> slots = new ArrayList<>();
  private final Queue<CompletableFuture<S>> running = new ArrayDeque<>();
  private @Nullable S taken;

  Pipeline(Jobs<S> jobs) {
    this.jobs = jobs;
  }

  /** The slot of the next job, which is the caller's until it asks again; null after the last. */
  @Nullable S next() throws IOException {
    if (taken != null && jobs.hasMore()) {
      start(taken);
    }
    while (slots.size() < 2 * WORKERS + 1 && jobs.hasMore()) {
      S slot = jobs.newSlot();
      slots.add(slot);
      start(slot);
    }
    taken = null;
    try {
      taken = running.isEmpty() ? null : running.remove().join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
    return taken;
  }

  private void start(S slot) throws IOException {
    jobs.assign(slot);
    running.add(
        CompletableFuture.supplyAsync(
            () -> {
              try {
                jobs.work(slot);
                return slot;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            POOL));
  }

  @Override
  public void close() {
    // A slot may hold native memory, which must outlive the job that uses it.
    while (!running.isEmpty()) {
      running.remove().handle((slot, failure) -> slot).join();
    }
    slots.forEach(jobs::release);
    slots.clear();
    taken = null;
  }
}
