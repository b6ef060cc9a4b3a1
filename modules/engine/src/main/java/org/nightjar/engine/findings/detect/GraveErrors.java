package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.time.TimeRange;

/** A record that matters even if it comes only once. */
final class GraveErrors implements Detector {
  static final double WEIGHT = 60;

  /** Of one that comes more often, only the first time is told. */
  private static final int MOST_TIMES = 3;

  private static final Pattern GRAVE =
      Pattern.compile(
          "(?i)OutOfMemory|out of memory|StackOverflowError|segmentation fault|segfault|core dumped"
              + "|no space left on device|too many open files|exited on signal|^panic:");

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (LogActivity log : scene.logs()) {
      log.tracks().stream()
          .filter(GraveErrors::isGrave)
          .limit(ErrorBursts.MOST_PATTERNS)
          .forEach(track -> seen.addAll(tell(track, log)));
    }
    return seen;
  }

  private static List<Observation> tell(PatternTrack track, LogActivity log) {
    List<TimeRange> times = log.occurrences(track::equals);
    boolean often = times.size() > MOST_TIMES;
    String brief =
        "the log "
            + log.name()
            + (track.level() == Level.FATAL ? " had the fatal error " : " said ")
            + Wording.quote(track.pattern().example());
    String clause =
        often ? brief + ", the first of " + Wording.times((double) track.count()) : brief;
    return times.stream()
        .limit(often ? 1 : MOST_TIMES)
        .map(
            when ->
                Observation.of(
                        FindingKind.ERRORS,
                        log.counts().trimmed(track.counts(), when),
                        track.pattern().template(),
                        WEIGHT)
                    .told(clause, brief)
                    .shownBy(LogActivity.evidence(track, (double) track.count())))
        .toList();
  }

  private static boolean isGrave(PatternTrack track) {
    return track.level() == Level.FATAL
        || ((track.level() == Level.NONE || track.level().compareTo(Level.WARN) >= 0)
            && GRAVE.matcher(track.pattern().example()).find());
  }
}
