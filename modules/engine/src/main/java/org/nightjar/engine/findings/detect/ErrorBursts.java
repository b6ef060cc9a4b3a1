package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Opening;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Track;

/** An error or warning that is new, bursts, or makes up much of a log. */
final class ErrorBursts implements Detector {
  /** The gravest and commonest are judged one by one, and the rest only as part of all errors. */
  static final int MOST_PATTERNS = 200;

  private static final int LEAST_ERRORS = 5;
  private static final int LEAST_WARNINGS = 15;
  private static final int LEAST_STEADY_ERRORS = 30;
  private static final double LEAST_STEADY_SHARE = 0.2;

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (LogActivity log : scene.logs()) {
      Settling settling = scene.lifecycle().settling(log.counts().watched());
      double records = log.counts().of(log.records(level -> true)).sum();
      List<Observation> ofLog = new ArrayList<>();
      troubles(log)
          .sorted(
              Comparator.comparing(LogActivity::gradeOf)
                  .thenComparingLong(PatternTrack::count)
                  .reversed())
          .limit(MOST_PATTERNS)
          .forEach(
              track -> {
                scene.cancellation().check();
                ofLog.addAll(ofPattern(track, log, records, settling, scene));
              });
      ofLog.addAll(ofAllErrors(log, ofLog, settling, scene));
      seen.addAll(ofLog);
      noteHabit(log, ofLog, scene);
    }
    return seen;
  }

  static Stream<PatternTrack> troubles(LogActivity log) {
    return log.tracks().stream()
        .filter(track -> LogActivity.gradeOf(track).compareTo(Level.WARN) >= 0);
  }

  /** An error that is no news may still be one that nobody knew of. */
  private static void noteHabit(LogActivity log, List<Observation> told, Scene scene) {
    log.tracks().stream()
        .filter(track -> track.level() == Level.ERROR && track.count() >= LEAST_STEADY_ERRORS)
        .filter(
            track ->
                told.stream().noneMatch(sign -> sign.subject().equals(track.pattern().template())))
        .max(Comparator.comparingLong(PatternTrack::count))
        .ifPresent(
            track ->
                scene.doubt(
                    "the error "
                        + Wording.quote(track.pattern().template())
                        + " was logged "
                        + Wording.times((double) track.count())
                        + ", which is taken for habit, schedule or warm-up"));
  }

  private static List<Observation> ofPattern(
      PatternTrack track, LogActivity log, double records, Settling settling, Scene scene) {
    boolean error = LogActivity.gradeOf(track) != Level.WARN;
    int least = error ? LEAST_ERRORS : LEAST_WARNINGS;
    Series counts = log.counts().of(track.counts());
    String template = track.pattern().template();
    String noun =
        track.level() == Level.WARN
            ? "warning"
            : track.level().compareTo(Level.WARN) > 0 ? "error" : "message";
    Function<TimeRange, String> logged =
        range -> "the " + noun + " " + scene.rows().quote(log, track, range) + " was logged ";
    List<Observation> seen = new ArrayList<>();
    for (Shift burst :
        track.count() < least
            ? List.<Shift>of()
            : log.counts().bursts(track.counts(), counts, least, settling, scene.load())) {
      if (!error && burst.is(Shift.Trait.FROM_START) && burst.buckets() * 2 > counts.size()) {
        // The warning was the rule, and its ending is no trouble.
        continue;
      }
      String brief = logged.apply(burst.range()) + Wording.times(burst.sum());
      seen.add(
          Observation.of(
                  FindingKind.ERRORS,
                  burst.range(),
                  template,
                  weight(error, burst.sum()) - Wording.blankShare(template))
              .told(brief + " " + Wording.within(burst) + Counts.against(burst, counts), brief)
              .shownBy(LogActivity.evidence(track, burst.sum()))
              .seenIn(counts));
    }
    if (!seen.isEmpty()) {
      return seen;
    }
    double count = counts.sum();
    if (error
        && count >= LEAST_STEADY_ERRORS
        && count >= LEAST_STEADY_SHARE * records
        && isSteady(counts, log)) {
      String brief = logged.apply(log.occurrences(track::equals).get(0)) + Wording.times(count);
      return List.of(
          Observation.of(FindingKind.ERRORS, log.written(), template, 36)
              .told(
                  brief
                      + " throughout, which is "
                      + Wording.percent(count / records)
                      + " of "
                      + log.name(),
                  brief)
              .shownBy(LogActivity.evidence(track, count))
              .as(Observation.Role.LASTING));
    }
    if (track.count() < least && counts.sum() > 0) {
      // Too few to stand alone, but telling if all fall within an incident.
      List<TimeRange> times = log.occurrences(track::equals);
      TimeRange range =
          log.counts().trimmed(track.counts(), times.get(0).span(times.get(times.size() - 1)));
      return List.of(
          Observation.of(FindingKind.ERRORS, range, template, error ? 25 : 15)
              .told(logged.apply(range) + Wording.times(count))
              .shownBy(LogActivity.evidence(track, count))
              .seenIn(counts)
              .as(Observation.Role.SUPPORTING));
    }
    return List.of();
  }

  /** A log of errors alone always has a large share of them, so they must be frequent too. */
  private static boolean isSteady(Series counts, LogActivity log) {
    return Opening.lastsThroughout(counts.within(log.written()))
        && counts.sum() * 10 * Nanos.SECOND >= (double) log.written().length();
  }

  /** Finds a burst of many different errors, and one whose records are no longer kept. */
  private static List<Observation> ofAllErrors(
      LogActivity log, List<Observation> known, Settling settling, Scene scene) {
    Track errors = log.records(level -> level.compareTo(Level.ERROR) >= 0);
    Series counts = log.counts().of(errors);
    List<Observation> seen = new ArrayList<>();
    for (Shift burst :
        log.counts().bursts(errors, counts, 2 * LEAST_ERRORS, settling, scene.load())) {
      String brief =
          "the log " + log.name() + " had " + Plurals.count(Math.round(burst.sum()), "error");
      Observation told =
          Observation.of(FindingKind.ERRORS, burst.range(), log.name(), weight(true, burst.sum()))
              .told(brief + " " + Wording.within(burst) + Counts.against(burst, counts), brief)
              .shownBy(new Evidence.OfLog(log.name()))
              .seenIn(counts);
      if (known.stream()
          .filter(other -> other.role() != Observation.Role.SUPPORTING)
          .noneMatch(other -> other.liesIn(told) || told.liesIn(other))) {
        seen.add(told);
      }
    }
    return seen;
  }

  private static double weight(boolean error, double count) {
    return (error ? 36 : 20) + 5 * Math.min(4, Math.log10(count));
  }
}
