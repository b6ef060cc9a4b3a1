package org.nightjar.desktop.logs;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.ShownRecords;

/** Goes to the next or the previous match or error, and round the end if need be. */
final class Stepper {
  /** A step that was asked for, and the row at which that was, if there was one. */
  private record Step(
      LogSearch wanted,
      boolean forward,
      String noun,
      String plural,
      Optional<TableHost.Place> from) {}

  private final TableHost host;
  private final LogView view;
  private final Background<Runnable> finding;
  private @Nullable Step pending;

  Stepper(TableHost host, LogView view) {
    this.host = host;
    this.view = view;
    this.finding =
        new Background<>(
            Runnable::run,
            sentence -> {
              cancel();
              host.model().notice(sentence);
            });
    view.onChange(this::abandon);
  }

  void toMatch(boolean forward) {
    if (view.seeks()) {
      begin(new Step(view.matches(), forward, "match", "matches", host.place()));
    } else {
      host.model().tell("Type something to search for first.");
    }
  }

  void toError(boolean forward) {
    begin(new Step(view.errors(), forward, "error", "errors", host.place()));
  }

  /** The table has more rows, among which a step that has found nothing so far goes on looking. */
  void resume() {
    if (pending != null && hasMovedSince(pending)) {
      abandon();
    } else if (pending != null) {
      look(pending);
    }
  }

  void cancel() {
    pending = null;
    finding.cancel();
  }

  private void abandon() {
    if (pending != null) {
      finish("");
    }
  }

  private void finish(String word) {
    cancel();
    host.model().tell(word);
  }

  private void begin(Step step) {
    cancel();
    pending = step;
    look(step);
  }

  /** Rows that come in change the current row's number or its record, but never both. */
  private boolean hasMovedSince(Step step) {
    return step.from
        .flatMap(
            then ->
                host.place()
                    .filter(
                        now ->
                            now.row() != then.row()
                                && now.view().id(now.row()) != then.view().id(then.row())))
        .isPresent();
  }

  private void look(Step step) {
    TableHost.Place place = host.place().orElse(null);
    if (place == null && host.hasAllRows()) {
      finish(noneFound(step));
      return;
    }
    host.model()
        .tell("Looking for the " + (step.forward ? "next " : "previous ") + step.noun + "…");
    if (place == null) {
      return;
    }
    ShownRecords records = new ShownRecords(view.logs(), place.view());
    boolean whole = host.hasAllRows();
    finding.request(
        cancellation -> {
          OptionalInt near = records.next(place.row(), step.forward, step.wanted, cancellation);
          if (near.isEmpty() && !whole) {
            return () -> {};
          }
          int end = step.forward ? -1 : place.view().size();
          OptionalInt found =
              near.isPresent() ? near : records.next(end, step.forward, step.wanted, cancellation);
          String word =
              near.isPresent()
                  ? ""
                  : found.isEmpty()
                      ? noneFound(step)
                      : "Went on from the " + (step.forward ? "start." : "end.");
          return () -> {
            finish(word);
            found.ifPresent(row -> host.goToId(place.view().id(row), () -> {}));
          };
        });
  }

  private static String noneFound(Step step) {
    return "There are no " + step.plural + " among these records.";
  }
}
