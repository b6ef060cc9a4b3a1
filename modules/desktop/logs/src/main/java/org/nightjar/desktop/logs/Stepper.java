package org.nightjar.desktop.logs;

import java.util.OptionalInt;
import org.nightjar.desktop.api.Background;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.ShownRecords;

/** Goes to the next or the previous match or error, and round the end if need be. */
final class Stepper {
  private final TableHost host;
  private final LogView view;
  private final Background<Runnable> finding;

  Stepper(TableHost host, LogView view) {
    this.host = host;
    this.view = view;
    this.finding = new Background<>(Runnable::run, host.model()::notice);
    view.onChange(finding::cancel);
  }

  void toMatch(boolean forward) {
    if (view.seeks()) {
      step(view.matches(), forward, "match", "matches");
    } else {
      host.model().tell("Type something to search for first.");
    }
  }

  void toError(boolean forward) {
    step(view.errors(), forward, "error", "errors");
  }

  void cancel() {
    finding.cancel();
  }

  private void step(LogSearch wanted, boolean forward, String noun, String plural) {
    TableHost.Place place = host.place().orElse(null);
    if (place == null) {
      return;
    }
    ShownRecords records = new ShownRecords(view.logs(), place.view());
    host.model().tell("Looking for the " + (forward ? "next " : "previous ") + noun + "…");
    finding.replace(
        cancellation -> {
          OptionalInt near = records.next(place.row(), forward, wanted, cancellation);
          OptionalInt found =
              near.isPresent()
                  ? near
                  : records.next(forward ? -1 : place.view().size(), forward, wanted, cancellation);
          String word =
              near.isPresent()
                  ? ""
                  : found.isEmpty()
                      ? "There are no " + plural + " among these records."
                      : "Went on from the " + (forward ? "start." : "end.");
          return () -> {
            host.model().tell(word);
            found.ifPresent(row -> host.goToId(place.view().id(row), () -> {}));
          };
        });
  }
}
