package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.workspace.Workspace;

/** The one thread that opens, indexes and at last closes a workspace, and follows it while live. */
final class Loader {
  /** What the loader reports, on the event thread. */
  interface Listener {
    void added(List<Path> paths);

    void refused(String sentence);

    void cancelled();

    void warn(String sentence);

    void progressed(boolean loading);
  }

  private static final long REPORT_NANOS = 200 * Nanos.MILLISECOND;
  private static final long FIRST_SCREEN_MILLIS = 3000;
  private static final long FOLLOW_MILLIS = 500;
  private static final long RECORDING_MILLIS = 1000;

  private final Workspace workspace;
  private final Listener listener;
  private final BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> firstScreen = new CompletableFuture<>();
  private volatile boolean paused;
  private volatile boolean following;
  private volatile boolean closed;

  Loader(Workspace workspace, Listener listener) {
    this.workspace = workspace;
    this.listener = listener;
  }

  void start() {
    Thread thread = new Thread(this::run, "Nightjar loader");
    thread.setDaemon(true);
    thread.start();
  }

  void add(List<Path> paths) {
    paused = false;
    requests.add(() -> open(paths));
  }

  /** Stops indexing, and keeps the rows so far. */
  void pause() {
    paused = true;
  }

  boolean isPaused() {
    return paused;
  }

  void resume() {
    paused = false;
    requests.add(() -> {});
  }

  void refresh() {
    paused = false;
    requests.add(this::lookForMore);
  }

  void follow(boolean wanted) {
    following = wanted;
    requests.add(() -> workspace.sources(LogSource.class).forEach(log -> log.follow(wanted)));
    refresh();
  }

  boolean isFollowing() {
    return following;
  }

  private boolean isGrowing() {
    return following || workspace.isLive();
  }

  void close() {
    closed = true;
    requests.add(() -> {});
  }

  private void run() {
    try (workspace) {
      while (!closed) {
        boolean live = !paused && isGrowing();
        Runnable request =
            live
                ? requests.poll(following ? FOLLOW_MILLIS : RECORDING_MILLIS, TimeUnit.MILLISECONDS)
                : requests.take();
        if (request != null) {
          request.run();
        } else {
          lookForMore();
        }
        index();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lookForMore() {
    attempt(
        () -> {
          workspace.refresh();
          return false;
        });
  }

  private void open(List<Path> paths) {
    try {
      workspace.addReadable(Pipes.leftOut(paths, workspace::warn), () -> paused || closed);
      if (following) {
        follow(true);
      }
      report(() -> listener.added(paths));
    } catch (CancellationException e) {
      report(listener::cancelled);
    } catch (RuntimeException | VirtualMachineError e) {
      String sentence = Messages.sentence(e);
      report(() -> listener.refused(sentence));
    }
  }

  private void index() {
    long reportAt = 0;
    for (long start = System.nanoTime();
        !paused && requests.isEmpty() && attempt(workspace::advance); ) {
      boolean worthTelling = !isGrowing() || System.nanoTime() - start > REPORT_NANOS;
      if (worthTelling && System.nanoTime() - start >= reportAt) {
        // Each report redraws the timeline, which costs more as the rows grow.
        long elapsed = System.nanoTime() - start;
        reportAt = elapsed + Math.max(REPORT_NANOS, Math.min(elapsed / 4, Nanos.SECOND));
        report(() -> listener.progressed(true));
        if (System.nanoTime() - start > REPORT_NANOS) {
          yieldToFirstScreen();
        }
      }
    }
    // Joined here, so that no view has to on the event thread.
    attempt(() -> workspace.threads().threads().isEmpty());
    boolean more = !requests.isEmpty();
    report(() -> listener.progressed(more));
  }

  void rowsPainted() {
    firstScreen.complete(true);
  }

  /** Indexing takes every core, and would hold up a window that is still being put together. */
  private void yieldToFirstScreen() {
    firstScreen.completeOnTimeout(false, FIRST_SCREEN_MILLIS, TimeUnit.MILLISECONDS).join();
  }

  /** Takes a step and tells whether more may be waiting, as it may after one source has failed. */
  private boolean attempt(BooleanSupplier step) {
    try {
      return step.getAsBoolean();
    } catch (RuntimeException | VirtualMachineError e) {
      String sentence = Messages.sentence(e);
      report(() -> listener.warn(sentence));
      return true;
    }
  }

  private void report(Runnable news) {
    SwingUtilities.invokeLater(
        () -> {
          if (!closed) {
            news.run();
          }
        });
  }
}
