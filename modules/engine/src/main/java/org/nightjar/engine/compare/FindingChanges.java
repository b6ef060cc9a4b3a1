package org.nightjar.engine.compare;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.Examiner;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.Severity;
import org.nightjar.engine.findings.Sign;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.threads.ThreadId;

/**
 * The grave findings that only one run has. Averages cannot show a short incident, since it widens
 * the very noise that they are judged by.
 */
final class FindingChanges {

  /**
   * One run's findings.
   *
   * @param starts the end of the warm-up, for each kind of source that is compared
   * @param earlierServers the address that a server had in the earlier run
   */
  record Side(
      String title,
      List<Finding> findings,
      Map<Class<? extends Source>, Long> starts,
      Map<String, String> earlierServers) {
    static Side of(
        Run run,
        Map<Class<? extends Source>, Long> starts,
        Map<String, String> earlierServers,
        Set<String> expected,
        Cancellation cancellation) {
      List<Finding> findings =
          starts.isEmpty()
              ? List.of()
              : new Examiner(run.workspace())
                  .examine(run.range(), expected, cancellation)
                  .findings();
      return new Side(run.title(), findings, starts, earlierServers);
    }

    private String keyOf(Sign sign) {
      return Finding.key(sign.kind(), earlierServers.getOrDefault(sign.subject(), sign.subject()));
    }

    /** The same incident may be named after another of its signs in the other run. */
    private Set<String> keys() {
      return findings.stream()
          .flatMap(each -> isGrave(each) ? each.signs().stream() : each.signs().stream().limit(1))
          .map(this::keyOf)
          .collect(Collectors.toSet());
    }

    /** Whether it outlasts the warm-up, and the other run has what could have shown it. */
    private boolean isCompared(Finding finding) {
      long start =
          evidenceOf(finding)
              .findFirst()
              .flatMap(Evidence::source)
              .map(source -> starts.getOrDefault(source, Long.MAX_VALUE))
              .orElseGet(() -> Collections.min(starts.values()));
      return finding.range().end() > start;
    }
  }

  private final String laterTitle;
  private final Set<String> expected;
  private final boolean outagesAreTold;
  private final Map<String, List<Finding>> gained;
  private final Map<String, List<Finding>> lost;

  /** {@code outagesAreTold} if {@link Outages} has rows, which these would repeat. */
  FindingChanges(Side before, Side after, Set<String> expected, boolean outagesAreTold) {
    this.laterTitle = after.title;
    this.expected = expected;
    this.outagesAreTold = outagesAreTold;
    this.gained = onlyIn(after, before);
    this.lost = onlyIn(before, after);
  }

  List<Difference> differences() {
    return Stream.concat(
            gained.values().stream()
                .map(alike -> row(alike, threadsOf(alike), 0, alike.size(), Verdict.REGRESSION)),
            lost.values().stream()
                .map(alike -> row(alike, List.of(), alike.size(), 0, Verdict.IMPROVEMENT)))
        .toList();
  }

  /** Tells the most important of the new findings. */
  Optional<String> note() {
    return gained.values().stream()
        .findFirst()
        .map(alike -> "Only in " + laterTitle + ": " + alike.get(0).signs().get(0).sentence());
  }

  private Map<String, List<Finding>> onlyIn(Side side, Side other) {
    Set<String> known = other.keys();
    return side.findings.stream()
        .filter(finding -> counts(finding) && side.isCompared(finding))
        .filter(finding -> !known.contains(side.keyOf(finding.signs().get(0))))
        .collect(Collectors.groupingBy(Finding::key, LinkedHashMap::new, Collectors.toList()));
  }

  private boolean counts(Finding finding) {
    return isGrave(finding)
        && !expected.contains(finding.key())
        && finding.kind() != FindingKind.GAP
        && !(outagesAreTold && finding.kind().isOutage());
  }

  private static boolean isGrave(Finding finding) {
    return finding.severity() != Severity.LOW;
  }

  private static Stream<Evidence> evidenceOf(Finding finding) {
    return finding.signs().get(0).evidence().stream();
  }

  private static List<ThreadId> threadsOf(List<Finding> alike) {
    return alike.stream()
        .flatMap(FindingChanges::evidenceOf)
        .filter(Evidence.OfThread.class::isInstance)
        .map(evidence -> ((Evidence.OfThread) evidence).thread())
        .distinct()
        .toList();
  }

  private static Difference row(
      List<Finding> alike, List<ThreadId> threads, int before, int after, Verdict verdict) {
    Subject subject = new Subject(Subject.Kind.FINDING, alike.get(0).key(), threads);
    return new Difference(subject, Metric.FINDINGS, before, after, Double.NaN, verdict);
  }
}
