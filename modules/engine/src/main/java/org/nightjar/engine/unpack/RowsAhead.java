package org.nightjar.engine.unpack;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;

/** Makes the next pages on a thread of its own while the caller writes the last. */
public final class RowsAhead implements Rows {
  private record Step(@Nullable Page page, @Nullable Throwable failure) {}

  private static final int PAGES = 2;

  private final BlockingQueue<Step> steps = new ArrayBlockingQueue<>(PAGES);
  private final Rows source;
  private volatile boolean closed;
  private boolean ended;

  /** Closing {@code source} from another thread must end its pass. */
  public RowsAhead(Rows source) {
    this.source = source;
    Thread thread = new Thread(this::run, "Nightjar pages");
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    Step last = new Step(null, null);
    try {
      for (Page page = source.next(); page != null && !closed; page = source.next()) {
        Uninterrupted.put(steps, new Step(page, null));
      }
    } catch (RuntimeException | Error e) {
      last = new Step(null, e);
    }
    Uninterrupted.put(steps, last);
  }

  @Override
  public @Nullable Page next() {
    Step step = ended ? null : Uninterrupted.poll(steps, Long.MAX_VALUE);
    Page page = step == null ? null : step.page;
    ended = page == null;
    if (step != null && step.failure instanceof Error error) {
      throw error;
    }
    if (step != null && step.failure instanceof RuntimeException failure) {
      throw failure;
    }
    return page;
  }

  @Override
  public void close() {
    closed = true;
    steps.clear();
    source.close();
  }
}
