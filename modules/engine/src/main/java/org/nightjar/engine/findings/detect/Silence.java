package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Lulls;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** A log that was written steadily, and then was not. */
final class Silence implements Detector {
  /** So many records must be missing. */
  static final int LEAST_MISSED = 20;

  @Override
  public List<Observation> examine(Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (LogActivity log : scene.logs()) {
      if (log.isMostlyTrouble()) {
        // Its silence is good news.
        continue;
      }
      TimeRange watched = new TimeRange(log.written().start(), watchedUntil(log, scene));
      Series counts = new Counts(watched, log.counts().gaps()).of(log.records(level -> true));
      for (Shift lull : Lulls.in(counts, scene.lifecycle().settling(watched))) {
        if (lull.usual() * lull.buckets() >= LEAST_MISSED
            && !scene.missed(lull.range(), counts.width())) {
          seen.add(tell(lull, counts, log));
        }
      }
    }
    return seen;
  }

  /** A file's end is a silence if threads or packets show that the service was still watched. */
  private static long watchedUntil(LogActivity log, Scene scene) {
    TimeRange written = log.written();
    boolean continued =
        scene.logs().stream()
            .anyMatch(
                other ->
                    other.written().start() > written.start()
                        && Math.abs(other.written().start() - written.end()) < Nanos.MINUTE);
    return continued
        ? written.end()
        : Stream.concat(
                scene.threadRuns().stream().map(ThreadRun::range),
                scene.captures().stream().map(capture -> capture.counts().watched()))
            .filter(other -> other.intersection(written).length() > written.length() / 2)
            .mapToLong(TimeRange::end)
            .reduce(log.counts().watched().end(), Math::max);
  }

  private static Observation tell(Shift lull, Series counts, LogActivity log) {
    boolean wholly = lull.sum() < 0.5 || lull.level() < lull.usual() / 200;
    String brief = "the log " + log.name() + (wholly ? " fell silent" : " all but fell silent");
    String usual = Wording.rate(lull.usual() * Nanos.SECOND / (double) counts.width());
    return Observation.of(FindingKind.SILENCE, lull.range(), log.name(), wholly ? 43 : 33)
        .told(
            brief
                + " "
                + Wording.during(lull)
                + ", after a steady "
                + usual.replaceFirst(" ", " records ").replaceFirst("^1 records", "1 record"),
            brief)
        .shownBy(new Evidence.OfLog(log.name()))
        .seenIn(counts);
  }
}
