package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.time.Nanos;

/** A process that crashed, ended before the run did, or came back. */
final class Restarts implements Detector {
  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (Lifecycle.Restart restart : scene.lifecycle().restarts()) {
      // A log's word alone is less sure than a process that was seen to end.
      boolean hearsay = restart.evidence().stream().anyMatch(Evidence.OfPattern.class::isInstance);
      seen.add(
          Observation.of(
                  FindingKind.RESTART,
                  Gaps.lasting(restart.range()),
                  restart.subject(),
                  hearsay ? 56 : 66)
              .told(restart.clause())
              .shownBy(restart.evidence()));
    }
    for (Event event : scene.events()) {
      boolean crash = event.kind() == Event.Kind.CRASH;
      if (crash || (event.kind() == Event.Kind.EXIT && isEarly(event.when().start(), scene))) {
        seen.add(
            Observation.of(
                    crash ? FindingKind.CRASH : FindingKind.EXIT,
                    Gaps.lasting(event.when()),
                    event.subject(),
                    crash ? 90 : 65)
                .told(clauseOf(event))
                .shownBy(new Evidence.OfEvent(event)));
      }
    }
    return seen;
  }

  private static boolean isEarly(long time, Scene scene) {
    return !scene.lifecycle().isAtTheEnd(time)
        && scene.lifecycle().restarts().stream()
            .noneMatch(restart -> Math.abs(restart.range().start() - time) < 10 * Nanos.SECOND);
  }

  /** An event's sentence as a clause. One that starts with a name keeps its case. */
  static String clauseOf(Event event) {
    String text = event.sentence().strip().replaceFirst("\\.$", "");
    if (text.matches("(?s)(The|An?|Process|No|Nothing|Packets) .*")) {
      return Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }
    return text.matches("(?s)\\d.*") ? text : "the recorder noted: " + text;
  }
}
