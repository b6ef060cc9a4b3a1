package org.nightjar.engine.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.findings.detect.Detectors;
import org.nightjar.engine.findings.detect.Examined;
import org.nightjar.engine.findings.detect.LoggedByThread;
import org.nightjar.engine.findings.detect.Scene;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** Looks for what went wrong in a workspace. Keep one, since it reads each log record only once. */
public final class Examiner {
  private static final int MOST_FINDINGS = 30;

  private final Workspace workspace;
  private final PatternIndex patterns;

  public Examiner(Workspace workspace) {
    this(workspace, new PatternIndex());
  }

  /** Shares the patterns that a view learns too, which saves a pass and keeps their ids alike. */
  public Examiner(Workspace workspace, PatternIndex patterns) {
    this.workspace = workspace;
    this.patterns = patterns;
  }

  /**
   * Examines what has been indexed so far, and tells the findings that touch the range. What is
   * usual is learnt from all of it. Any thread but the event thread may call this.
   *
   * @param expectedKeys their findings hide nothing worse, and take no place from the others
   */
  public Examination examine(TimeRange range, Set<String> expectedKeys, Cancellation cancellation) {
    TimeRange extent = workspace.extent().orElse(new TimeRange(0, 0));
    TimeRange covered = extent.intersection(range);
    if (covered.isEmpty()) {
      return new Examination(covered, List.of(), List.of(), List.of(), /* tooShort= */ true);
    }
    Scene scene = new Scene(workspace, extent, patterns, cancellation);
    List<Incident> all = Incident.join(Detectors.examine(scene));
    List<TimeRange> troubled =
        all.stream().filter(Incident::isSudden).map(Incident::range).toList();
    List<Incident> incidents =
        all.stream()
            .flatMap(incident -> incident.apartFrom(expectedKeys).stream())
            .filter(incident -> !incident.range().intersection(range).isEmpty())
            .sorted(Comparator.comparingDouble(Incident::weight).reversed())
            .toList();
    for (Incident incident : firstOfEach(incidents, each -> each.isAmong(expectedKeys))) {
      incident.addOwnLines(LoggedByThread.of(incident.lead(), incident.range(), scene));
      if (incident.isSudden()) {
        incident.addUnusualLines(scene, troubled);
      }
    }
    List<Finding> findings =
        Shortlist.of(incidents.stream().map(incident -> Story.of(incident, extent.end())).toList());
    List<Finding> listed = firstOfEach(findings, finding -> expectedKeys.contains(finding.key()));
    List<String> unjudged = Examined.unjudged(scene, workspace);
    if (findings.size() > listed.size()) {
      unjudged.add(
          0,
          Plurals.count(findings.size() - listed.size(), "lesser finding")
              + " did not fit in the list; a shorter range shows more.");
    }
    return new Examination(
        covered,
        listed,
        Examined.examined(scene),
        List.copyOf(unjudged),
        Examined.isTooShort(scene, covered));
  }

  /** The expected and the others have their own places in the list. The order stays. */
  private static <T> List<T> firstOfEach(List<T> ranked, Predicate<T> isExpected) {
    Map<Boolean, Integer> seen = new HashMap<>();
    List<T> first = new ArrayList<>();
    for (T each : ranked) {
      if (seen.merge(isExpected.test(each), 1, Integer::sum) <= MOST_FINDINGS) {
        first.add(each);
      }
    }
    return first;
  }
}
