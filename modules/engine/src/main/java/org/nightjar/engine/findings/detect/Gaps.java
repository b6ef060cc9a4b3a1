package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Times of which the recording knows less than it should. */
final class Gaps implements Detector {
  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (Event event : scene.events()) {
      if (event.kind().isMissingData() || event.kind() == Event.Kind.CLOCK_STEP) {
        String subject = event.subject().isEmpty() ? "recording" : event.subject();
        seen.add(
            Observation.of(FindingKind.GAP, lasting(event.when()), subject, 28)
                .told(Restarts.clauseOf(event))
                .shownBy(new Evidence.OfEvent(event)));
      }
    }
    List<Observation> noted = List.copyOf(seen);
    for (TimeRange gap : scene.threads().gaps()) {
      Observation told =
          Observation.of(FindingKind.GAP, gap, "thread samples", 28)
              .told("no thread samples were taken for " + Wording.length(gap));
      if (gap.length() >= 5 * Nanos.SECOND
          && noted.stream().allMatch(other -> other.range().intersection(gap).isEmpty())) {
        seen.add(told);
      }
    }
    return seen;
  }

  /** An instant gets a second, so that it can be selected and shown. */
  static TimeRange lasting(TimeRange when) {
    return new TimeRange(when.start(), Math.max(when.end(), when.start() + Nanos.SECOND));
  }
}
