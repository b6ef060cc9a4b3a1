package org.nightjar.desktop.widgets;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.openide.util.RequestProcessor;

/**
 * Runs one kind of work off the event thread, one job at a time. Of the jobs that wait, only the
 * latest runs, so a burst of requests costs two.
 */
public final class Background<T> {
  private static final Executor THREADS = new RequestProcessor("Nightjar background", 8);

  private final Consumer<T> onResult;
  private final Consumer<String> onFailure;
  private @Nullable Function<Cancellation, T> waiting;
  private @Nullable AtomicBoolean runningIsStale;

  /** Both are called on the event thread; the second with a sentence for the user. */
  public Background(Consumer<T> onResult, Consumer<String> onFailure) {
    this.onResult = onResult;
    this.onFailure = onFailure;
  }

  /** Lets a running job finish and deliver first, so that steady requests still give results. */
  public void request(Function<Cancellation, T> job) {
    waiting = job;
    startNext();
  }

  /** Abandons a running job, whose result is no longer wanted. */
  public void replace(Function<Cancellation, T> job) {
    cancel();
    request(job);
  }

  public void cancel() {
    waiting = null;
    if (runningIsStale != null) {
      runningIsStale.set(true);
    }
  }

  private void startNext() {
    Function<Cancellation, T> job = waiting;
    if (job == null || runningIsStale != null) {
      return;
    }
    AtomicBoolean stale = new AtomicBoolean();
    waiting = null;
    runningIsStale = stale;
    THREADS.execute(
        () -> {
          Runnable delivery = run(job, stale::get);
          SwingUtilities.invokeLater(
              () -> {
                runningIsStale = null;
                try {
                  if (!stale.get()) {
                    delivery.run();
                  }
                } finally {
                  startNext();
                }
              });
        });
  }

  private Runnable run(Function<Cancellation, T> job, Cancellation cancellation) {
    try {
      T result = job.apply(cancellation);
      return () -> onResult.accept(result);
    } catch (CancellationException e) {
      return () -> {};
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      String sentence = Messages.sentence(e);
      return () -> onFailure.accept(sentence);
    }
  }
}
