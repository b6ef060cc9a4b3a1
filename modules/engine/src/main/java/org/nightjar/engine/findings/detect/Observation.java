package org.nightjar.engine.findings.detect;

import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.Sign;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * A sign, with what is needed to join it to others and rank it.
 *
 * @param clause tells it in full, starts with a word of ours in lower case, and has no full stop
 * @param brief the same in fewer words, for when another sign leads
 * @param weight about 30 for a curiosity, 50 for trouble and 90 for a disaster
 * @param blur how far off its start may be
 */
public record Observation(
    FindingKind kind,
    TimeRange range,
    String subject,
    String clause,
    String brief,
    List<Evidence> evidence,
    double weight,
    long blur,
    Role role) {
  /** The weight of a server that serves nobody, which is of high severity from ten seconds on. */
  static final double OUTAGE = 62;

  /** How it may join others. */
  public enum Role {
    /** It began at a known moment. */
    SUDDEN,
    /** It has no moment of onset, so nothing can have begun with it. */
    LASTING,
    /** It means nothing alone, but helps to tell an incident. */
    SUPPORTING
  }

  static Observation of(FindingKind kind, TimeRange range, String subject, double weight) {
    double seconds = Math.max(1, (double) range.length() / Nanos.SECOND);
    return new Observation(
        kind, range, subject, "", "", List.of(), weight + 3 * Math.log10(seconds), 0, Role.SUDDEN);
  }

  Observation told(String inFull, String inBrief) {
    return new Observation(kind, range, subject, inFull, inBrief, evidence, weight, blur, role);
  }

  Observation told(String inFull) {
    return told(inFull, inFull);
  }

  Observation shownBy(List<? extends Evidence> more) {
    List<Evidence> all = Stream.concat(evidence.stream(), more.stream()).distinct().toList();
    return new Observation(kind, range, subject, clause, brief, all, weight, blur, role);
  }

  Observation shownBy(Evidence more) {
    return shownBy(List.of(more));
  }

  Observation seenIn(Series series) {
    return new Observation(
        kind, range, subject, clause, brief, evidence, weight, series.width(), role);
  }

  Observation weighing(double other) {
    return new Observation(kind, range, subject, clause, brief, evidence, other, blur, role);
  }

  Observation as(Role other) {
    return new Observation(kind, range, subject, clause, brief, evidence, weight, blur, other);
  }

  /** Whether most of it lies within another's time. */
  boolean liesIn(Observation other) {
    return range.intersection(other.range).length() * 2 > range.length();
  }

  /** Whether the two are one event, seen in two ways. */
  boolean matches(Observation other) {
    return liesIn(other) && other.liesIn(this);
  }

  public Sign sign() {
    return new Sign(kind, range, subject, Wording.sentence(clause), evidence);
  }
}
