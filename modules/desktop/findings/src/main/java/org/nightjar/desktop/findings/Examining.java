package org.nightjar.desktop.findings;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.swing.Timer;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.LogPatterns;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.findings.Examination;
import org.nightjar.engine.findings.Examiner;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Examines a workspace once it has loaded, and again now and then while it grows. */
final class Examining {
  private record Result(Examination examination, long nanos) {}

  private static final long LEAST_PAUSE = 10 * Nanos.SECOND;

  /** While it grows, examining takes at most one part in so many of a core. */
  private static final int PAUSE_PER_WORK = 10;

  private final WorkspaceModel model;
  private final Examiner examiner;
  private final Background<Result> examining;
  private final Timer pause = new Timer(0, event -> examineIfDue());
  private List<Source.Status> examined = List.of();
  private Set<String> expectedKeys = Set.of();

  Examining(WorkspaceModel model, Consumer<String> onFailure) {
    this.model = model;
    examiner = new Examiner(model.data(), LogPatterns.of(model));
    examining = new Background<>(this::show, onFailure);
    pause.setRepeats(false);
  }

  void start() {
    Findings.of(model).onChange(this::examineIfMarked);
    model.on(WorkspaceModel.Change.DATA, this::examineIfDue);
    model.on(
        WorkspaceModel.Change.CLOSED,
        () -> {
          pause.stop();
          examining.cancel();
        });
  }

  private void examineIfDue() {
    boolean growing = model.isLive() || model.isFollowing();
    if (model.isLoading()) {
      // The same rows may come out differently, as after a change of decoding.
      examined = List.of();
      return;
    }
    List<Source.Status> now =
        model.data().sources(Source.class).stream().map(Source::status).toList();
    if (!now.equals(examined) && !(growing && pause.isRunning())) {
      examined = now;
      examine();
    }
  }

  /** What is expected decides which signs are told together. */
  private void examineIfMarked() {
    if (!examined.isEmpty() && !Findings.of(model).expectedKeys().equals(expectedKeys)) {
      examine();
    }
  }

  private void examine() {
    Set<String> keys = Findings.of(model).expectedKeys();
    expectedKeys = keys;
    pauseFor(LEAST_PAUSE);
    examining.request(
        cancellation -> {
          long start = System.nanoTime();
          return new Result(
              examiner.examine(TimeRange.ALL, keys, cancellation), System.nanoTime() - start);
        });
  }

  private void show(Result result) {
    pauseFor(Math.max(LEAST_PAUSE, PAUSE_PER_WORK * result.nanos));
    Findings.of(model).show(result.examination);
  }

  private void pauseFor(long nanos) {
    pause.setInitialDelay((int) (nanos / Nanos.MILLISECOND));
    pause.restart();
  }
}
