package org.nightjar.desktop.api;

import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.workspace.Workspace;

/** Writes a file off the event thread, never over an input, and tells the user how it went. */
public final class Export implements Cancellation {
  private final Path file;
  private final AtomicLong rows = new AtomicLong();
  private volatile boolean stopped;

  private Export(Path file) {
    this.file = file;
  }

  /** {@code what} starts the sentence, as in "Report written to". */
  public static void start(WorkspaceModel model, String what, Path file, Consumer<Export> writing) {
    start(
        model,
        file,
        export -> {
          writing.accept(export);
          return what;
        });
  }

  /** The writing returns what it wrote, such as "20 packets". */
  public static void start(WorkspaceModel model, Path file, Function<Export, String> writing) {
    new Export(file).run(model, writing);
  }

  private void run(WorkspaceModel model, Function<Export, String> writing) {
    Workspace data = model.data();
    RunningExports running = RunningExports.of(model);
    running.add(this);
    new Background<String>(
            outcome -> {
              running.remove(this);
              model.tell(outcome);
            },
            sentence -> {
              running.remove(this);
              if (stopped) {
                model.tell(cancelled());
              } else {
                Messages.show("Cannot Export", sentence);
              }
            })
        .request(never -> write(data, writing));
  }

  private String write(Workspace data, Function<Export, String> writing) {
    try {
      data.checkNotAnInput(file);
      return writing.apply(this) + " written to " + file;
    } catch (CancellationException e) {
      return cancelled();
    }
  }

  private String cancelled() {
    return "The export to " + file + " was cancelled.";
  }

  /** Counts rows for the status line, and ends the writing if it was stopped. */
  public void advance(int more) {
    check();
    rows.addAndGet(more);
  }

  /** Such as "Writing logs.csv: 20,000 rows". */
  public String progress() {
    return "Writing "
        + file.getFileName()
        + (rows.get() == 0 ? "…" : ": " + Plurals.count(rows.get(), "row"));
  }

  @Override
  public boolean requested() {
    return stopped;
  }

  /** Leaves the file as it was. */
  public void stop() {
    stopped = true;
  }
}
