package org.nightjar.engine.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.findings.detect.Observation;
import org.nightjar.engine.findings.detect.Scene;
import org.nightjar.engine.findings.detect.UnusualLines;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Signs that belong together, while they are being joined. */
final class Incident {
  private static final long LEAST_SLACK = 3 * Nanos.SECOND;

  /** Errors follow a fault by as long as it takes to time out. */
  private static final long MOST_SLACK = 35 * Nanos.SECOND;

  private static final long SHORT = 10 * Nanos.MINUTE;

  /** A sign must weigh this much beside the heaviest to name or date the incident. */
  private static final double LEADING_SHARE = 0.7;

  private final List<Observation> signs = new ArrayList<>();

  private Incident(Observation first) {
    signs.add(first);
  }

  /** Each sign is compared with the heaviest of an incident, so no chain of near ones can form. */
  static List<Incident> join(List<Observation> seen) {
    List<Incident> incidents = new ArrayList<>();
    List<Observation> inOrder =
        seen.stream()
            .sorted(
                Comparator.comparing(
                        (Observation sign) -> sign.role() == Observation.Role.SUPPORTING)
                    .thenComparingDouble(sign -> -sign.weight()))
            .toList();
    // More of the same waits for the others, since it may have begun with one of them.
    List<Observation> later = new ArrayList<>();
    for (Observation sign : inOrder) {
      if (sign.role() == Observation.Role.SUPPORTING || isOnlyRepeat(sign, incidents)) {
        later.add(sign);
      } else {
        place(sign, incidents);
      }
    }
    later.forEach(sign -> place(sign, incidents));
    return incidents;
  }

  private static boolean isOnlyRepeat(Observation sign, List<Incident> incidents) {
    return incidents.stream().noneMatch(incident -> incident.takes(sign))
        && incidents.stream().anyMatch(incident -> incident.isRepeat(sign));
  }

  private static void place(Observation sign, List<Incident> incidents) {
    Optional<Incident> home =
        incidents.stream()
            .filter(incident -> incident.takes(sign) || incident.isRepeat(sign))
            .min(
                Comparator.comparingLong(
                    incident ->
                        Math.abs(incident.anchor().range().start() - sign.range().start())));
    if (home.isPresent()) {
      home.get().signs.add(sign);
    } else if (sign.role() != Observation.Role.SUPPORTING) {
      incidents.add(new Incident(sign));
    }
  }

  /** Itself, or its expected signs and the others apart if those are trouble by themselves. */
  List<Incident> apartFrom(Set<String> expectedKeys) {
    if (!isAmong(expectedKeys)) {
      return List.of(this);
    }
    Map<Boolean, List<Observation>> byExpected =
        signs.stream()
            .collect(
                Collectors.groupingBy(
                    sign -> expectedKeys.contains(keyOf(sign)) || isWaitOfLead(sign)));
    List<Incident> known = join(byExpected.getOrDefault(true, List.of()));
    List<Incident> news = join(byExpected.getOrDefault(false, List.of()));
    double bar = Math.min(Story.MEDIUM, known.get(0).weight());
    return news.stream().anyMatch(incident -> incident.weight() >= bar)
        ? Stream.concat(known.stream(), news.stream()).toList()
        : List.of(this);
  }

  /** On a full machine, a thread that spins also waits for a core. */
  private boolean isWaitOfLead(Observation sign) {
    return sign.kind() == FindingKind.STARVED
        && lead().kind() == FindingKind.SPIN
        && sign.subject().equals(lead().subject());
  }

  boolean isAmong(Set<String> keys) {
    return keys.contains(keyOf(lead()));
  }

  private static String keyOf(Observation sign) {
    return Finding.key(sign.kind(), sign.subject());
  }

  private Observation anchor() {
    return signs.get(0);
  }

  private boolean takes(Observation sign) {
    Observation anchor = anchor();
    if (sign.role() == Observation.Role.LASTING || anchor.role() == Observation.Role.LASTING) {
      return sign.role() == anchor.role() && areOneTrend(anchor, sign);
    }
    long blur = LEAST_SLACK + anchor.blur() + sign.blur();
    if (sign.role() == Observation.Role.SUPPORTING) {
      return supports(sign.range(), anchor.range(), blur);
    }
    boolean follows = sign.range().start() >= anchor.range().start();
    Observation earlier = follows ? anchor : sign;
    Observation later = follows ? sign : anchor;
    return beganTogether(earlier.range(), later.range(), blur)
        || isPartOf(earlier, later, blur)
        || signs.stream()
            .anyMatch(
                other ->
                    other.range().start() <= sign.range().start()
                        ? isOneOutage(other, sign)
                        : isOneOutage(sign, other));
  }

  private static boolean beganTogether(TimeRange earlier, TimeRange later, long blur) {
    long slack = blur + Math.min(MOST_SLACK, earlier.length() / 2);
    return later.start() - earlier.start() <= slack && earlier.gapBefore(later) <= blur;
  }

  /** What lasts for hours has many things happen during it by chance. */
  private static boolean supports(TimeRange sign, TimeRange anchor, long blur) {
    return sign.start() >= anchor.start() - blur
        && sign.end() <= anchor.end() + 2 * blur
        && (anchor.length() <= SHORT || beganTogether(anchor, sign, blur));
  }

  /** More of what the incident already has, while it lasts. */
  private boolean isRepeat(Observation sign) {
    return sign.role() == Observation.Role.SUDDEN
        && anchor().role() == Observation.Role.SUDDEN
        && anchor().range().contains(sign.range().start())
        && anchor().range().length() <= SHORT
        && signs.stream()
            .anyMatch(
                other -> other.kind() == sign.kind() && other.subject().equals(sign.subject()));
  }

  /** It fills most of a short incident. */
  private static boolean isPartOf(Observation first, Observation sign, long blur) {
    return first.range().length() <= SHORT
        && sign.range().end() <= first.range().end() + 2 * blur
        && sign.range().length() * 2 >= first.range().length();
  }

  private static boolean isOneOutage(Observation earlier, Observation later) {
    long gap = earlier.range().gapBefore(later.range());
    if (earlier.kind().isOutage()) {
      return gap <= (later.kind().isOutage() ? LEAST_SLACK : MOST_SLACK / 3);
    }
    return later.kind().isOutage()
        && earlier.kind().isSignOfOutage()
        && gap <= MOST_SLACK
        && earlier.range().end() <= later.range().end() + MOST_SLACK;
  }

  /** Several things of one kind that grow or are saturated over the same time. */
  private static boolean areOneTrend(Observation one, Observation other) {
    boolean related =
        one.kind() == other.kind()
            ? one.kind() == FindingKind.STARVED
                || Pools.family(one.subject()).equals(Pools.family(other.subject()))
                || (one.kind() == FindingKind.LEAK
                    && (isGaugeOf(one, other) || isGaugeOf(other, one)))
            : one.subject().equals(other.subject())
                && (one.kind() == FindingKind.STARVED || other.kind() == FindingKind.STARVED);
    return related
        && one.range().intersection(other.range()).length()
            >= 0.7 * one.range().span(other.range()).length();
  }

  /** Whether one sign is about a level of the process that the other is about. */
  private static boolean isGaugeOf(Observation level, Observation other) {
    return level.evidence().get(0) instanceof Evidence.OfGauge gauge
        && other.evidence().stream()
            .anyMatch(
                each ->
                    (each instanceof Evidence.OfGauge its && its.pid() == gauge.pid())
                        || (each instanceof Evidence.OfThread thread
                            && thread.thread().pid() == gauge.pid()));
  }

  private static boolean namesNoThread(Observation sign) {
    return sign.evidence().stream().noneMatch(Evidence.OfThread.class::isInstance);
  }

  private Stream<Observation> mainSigns() {
    return signs.stream()
        .filter(sign -> sign.role() != Observation.Role.SUPPORTING)
        .filter(sign -> sign.weight() >= LEADING_SHARE * anchor().weight());
  }

  Observation lead() {
    return mainSigns()
        .min(
            Comparator.comparing(Observation::kind)
                .thenComparing(Incident::namesNoThread)
                .thenComparing(Comparator.comparingDouble(Observation::weight).reversed()))
        .orElseThrow();
  }

  /** The lead's thread wrote these, which is more to say than that somebody did. */
  void addOwnLines(List<Observation> lines) {
    for (Observation line : lines) {
      signs.removeIf(
          sign -> sign.kind() == FindingKind.ERRORS && sign.subject().equals(line.subject()));
      signs.add(line);
    }
  }

  /** Adds what the logs said meanwhile, beside what its signs quote. */
  void addUnusualLines(Scene scene, List<TimeRange> incidents) {
    Set<String> told =
        signs.stream()
            .flatMap(sign -> sign.evidence().stream())
            .filter(Evidence.OfPattern.class::isInstance)
            .map(each -> ((Evidence.OfPattern) each).pattern().template())
            .collect(Collectors.toSet());
    signs.addAll(new UnusualLines(scene, range(), incidents, told).find());
  }

  /** Whether it began at a moment, and is no trend. */
  boolean isSudden() {
    return anchor().role() == Observation.Role.SUDDEN;
  }

  /** All but the lead, heaviest first. A pattern is told once. */
  List<Observation> others() {
    Observation lead = lead();
    return signs.stream()
        .filter(sign -> !sign.equals(lead))
        .filter(
            sign ->
                sign.role() != Observation.Role.SUPPORTING
                    || signs.stream()
                        .noneMatch(
                            other ->
                                other.role() != Observation.Role.SUPPORTING
                                    && other.kind() == sign.kind()
                                    && other.subject().equals(sign.subject())))
        .sorted(Comparator.comparingDouble(Observation::weight).reversed())
        .toList();
  }

  /**
   * Takes in the lead's own lines, and any that are quoted from just before, so that they are found
   * in it.
   */
  TimeRange range() {
    TimeRange main =
        Stream.concat(
                mainSigns(), signs.stream().filter(sign -> sign.kind() == FindingKind.MESSAGES))
            .map(Observation::range)
            .reduce(TimeRange::span)
            .orElseThrow();
    long start =
        signs.stream()
            .filter(sign -> sign.role() == Observation.Role.SUPPORTING)
            .filter(sign -> sign.kind() == FindingKind.LOGGED || sign.kind() == FindingKind.ERRORS)
            .mapToLong(sign -> sign.range().start())
            .reduce(main.start(), Math::min);
    return new TimeRange(start, main.end());
  }

  /** Its heaviest sign, and a little for each other kind that bears it out. */
  double weight() {
    Map<FindingKind, Double> byKind = new EnumMap<>(FindingKind.class);
    signs.stream()
        .filter(sign -> sign.role() != Observation.Role.SUPPORTING)
        .forEach(sign -> byKind.merge(sign.kind(), sign.weight(), Math::max));
    double heaviest = Collections.max(byKind.values());
    return heaviest + 0.15 * (byKind.values().stream().mapToDouble(each -> each).sum() - heaviest);
  }
}
