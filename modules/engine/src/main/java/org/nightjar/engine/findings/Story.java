package org.nightjar.engine.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.findings.detect.Observation;
import org.nightjar.engine.findings.detect.Wording;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Tells an incident in plain sentences. It claims that things coincide, and never why. */
final class Story {
  private static final int MOST_IN_SUMMARY = 3;
  private static final int MOST_OF_A_KIND = 4;
  private static final int MOST_NAMED = 8;
  private static final double HIGH = 65;
  static final double MEDIUM = 45;

  private Story() {}

  /** {@code end} is that of the inputs. */
  static Finding of(Incident incident, long end) {
    Observation lead = incident.lead();
    List<Observation> others = incident.others();
    List<Sign> signs = new ArrayList<>(List.of(lead.sign()));
    Map<FindingKind, List<Observation>> byKind = new LinkedHashMap<>();
    others.forEach(
        sign -> byKind.computeIfAbsent(sign.kind(), first -> new ArrayList<>()).add(sign));
    byKind.values().forEach(alike -> signs.addAll(condensed(alike)));
    TimeRange range = incident.range();
    long slack = 2 * Math.max(Nanos.SECOND, lead.blur());
    boolean ongoing = range.end() >= end - slack;
    double weight = incident.weight();
    return new Finding(
        ongoing ? new TimeRange(range.start(), Math.max(range.start() + 1, end)) : range,
        weight >= HIGH ? Severity.HIGH : weight >= MEDIUM ? Severity.MEDIUM : Severity.LOW,
        lead.sign().sentence() + meanwhile(lead, byKind),
        ongoing,
        List.copyOf(signs));
  }

  /** The heaviest sign of each of the heaviest kinds, with the thread's own lines first. */
  private static String meanwhile(Observation lead, Map<FindingKind, List<Observation>> byKind) {
    List<String> clauses =
        byKind.values().stream()
            .map(
                alike -> alike.stream().filter(sign -> !sign.brief().equals(lead.brief())).toList())
            .filter(alike -> !alike.isEmpty())
            .sorted(Comparator.comparing(alike -> alike.get(0).kind() != FindingKind.MESSAGES))
            .flatMap(
                alike ->
                    byKind.size() == 1
                            && (alike.size() == 2 || alike.get(0).kind() == FindingKind.LOGGED)
                        ? alike.stream().limit(2).map(List::of)
                        : Stream.of(alike))
            .limit(MOST_IN_SUMMARY)
            .map(alike -> clause(lead, alike))
            .toList();
    return clauses.isEmpty() ? "" : " At the same time, " + Wording.list(clauses) + ".";
  }

  private static String clause(Observation lead, List<Observation> alike) {
    Observation first = alike.get(0);
    int more = alike.size() - 1;
    String brief = first.brief();
    if (first.kind() != lead.kind() || !first.subject().equals(lead.subject())) {
      brief = brief.replace("thread " + lead.subject() + " ", "it ");
    }
    return more < 2 || first.kind() == FindingKind.MESSAGES || first.kind() == FindingKind.LOGGED
        ? brief
        : brief + " (and " + more + " more like it)";
  }

  private static List<Sign> condensed(List<Observation> alike) {
    if (alike.size() <= (alike.get(0).kind() == FindingKind.LOGGED ? MOST_NAMED : MOST_OF_A_KIND)) {
      return alike.stream().map(Observation::sign).toList();
    }
    List<Observation> rest = alike.subList(MOST_OF_A_KIND - 1, alike.size());
    List<String> names = rest.stream().map(Observation::subject).distinct().toList();
    Sign summary =
        new Sign(
            alike.get(0).kind(),
            rest.stream().map(Observation::range).reduce(TimeRange::span).orElseThrow(),
            names.get(0),
            rest.size()
                + " more like these: "
                + names.stream()
                    .limit(MOST_NAMED)
                    .map(Wording::shortened)
                    .collect(Collectors.joining("; "))
                + (names.size() > MOST_NAMED ? "; and others." : "."),
            rest.stream()
                .flatMap(sign -> sign.evidence().stream().limit(1))
                .limit(MOST_NAMED)
                .toList());
    return Stream.concat(
            alike.stream().limit(MOST_OF_A_KIND - 1).map(Observation::sign), Stream.of(summary))
        .toList();
  }
}
