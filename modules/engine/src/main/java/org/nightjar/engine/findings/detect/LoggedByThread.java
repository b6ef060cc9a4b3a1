package org.nightjar.engine.findings.detect;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.threads.NameMatch;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Finds what the thread of a sign wrote meanwhile that it does not usually write. */
public final class LoggedByThread {
  /** Only the start of a long incident is read. */
  private static final int MOST_RECORDS = 50_000;

  private static final int MOST_PATTERNS = 2;

  /**
   * Whose lines are wanted.
   *
   * @param isFamily also those of all threads that the sign's subject is the family of
   */
  private record Authors(List<ThreadId> threads, boolean isFamily) {}

  private LoggedByThread() {}

  /** Signs that support one about a single thread, or about a family of short-lived ones. */
  public static List<Observation> of(Observation seen, TimeRange incident, Scene scene) {
    TimeRange range =
        new TimeRange(seen.range().start() - seen.blur(), seen.range().end() + seen.blur())
            .span(incident);
    return authorsOf(seen).stream()
        .flatMap(
            authors ->
                scene.logs().stream().flatMap(log -> in(log, range, authors, seen, scene).stream()))
        .toList();
  }

  private static Optional<Authors> authorsOf(Observation seen) {
    List<ThreadId> threads =
        seen.evidence().stream()
            .filter(Evidence.OfThread.class::isInstance)
            .map(evidence -> ((Evidence.OfThread) evidence).thread())
            .toList();
    if (seen.role() != Observation.Role.SUDDEN || threads.isEmpty()) {
      return Optional.empty();
    }
    if (threads.get(0).name().equals(seen.subject())) {
      return Optional.of(new Authors(threads.subList(0, 1), /* isFamily= */ false));
    }
    // Those that no sample caught can be known only by their family's name.
    return threads.stream().allMatch(ThreadId::isRealThread)
        ? Optional.empty()
        : Optional.of(new Authors(threads, /* isFamily= */ true));
  }

  private static List<Observation> in(
      LogActivity log, TimeRange range, Authors authors, Observation seen, Scene scene) {
    if (log.tracks().isEmpty()) {
      return List.of();
    }
    Patterns.Classifier classifier = log.tracks().get(0).patterns().classifier();
    Map<String, Optional<NameMatch>> matches = new HashMap<>();
    Function<String, Optional<NameMatch>> ifItsName =
        name ->
            Optional.of(scene.threads().named(name, range))
                .filter(
                    match ->
                        authors.threads().stream().anyMatch(match::includes)
                            || (authors.isFamily() && Pools.family(name).equals(seen.subject())));
    Map<LoggedRecords.Key, Integer> counts = new HashMap<>();
    Map<LoggedRecords.Key, TimeRange> times = new HashMap<>();
    for (LogSource source : log.sources()) {
      LogIndex index = source.index();
      index.read(
          index.times().indexesBetween(range.start(), range.end()).limit(MOST_RECORDS),
          scene.cancellation(),
          (record, row) -> {
            if (!record.thread().isEmpty()
                && matches.computeIfAbsent(record.thread().toString(), ifItsName).isPresent()) {
              LoggedRecords.Key key =
                  new LoggedRecords.Key(classifier.of(record.message()).number(), record.level());
              counts.merge(key, 1, Integer::sum);
              times.merge(key, secondOf(record.time()).intersection(range), TimeRange::span);
            }
          });
    }
    List<NameMatch> itsNames = matches.values().stream().flatMap(Optional::stream).toList();
    // One clipped name may be the start of several whole ones.
    boolean uncertain = itsNames.size() > 1 || itsNames.stream().anyMatch(NameMatch::isUncertain);
    String one = uncertain ? "a thread named like " : "thread ";
    String who = (authors.isFamily() ? "threads of " : one) + seen.subject();
    String whoAgain = authors.isFamily() ? "they" : uncertain ? "a thread of that name" : "it";
    ToDoubleFunction<PatternTrack> its =
        track -> counts.getOrDefault(new LoggedRecords.Key(track), 0);
    double share = (double) range.length() / log.counts().watched().length();
    return log.tracks().stream()
        .filter(
            track -> its.applyAsDouble(track) >= Math.min(0.9, 3 * share) * (double) track.count())
        .filter(track -> its.applyAsDouble(track) * 2 >= (double) track.count())
        .sorted(Comparator.comparing(PatternTrack::level).thenComparingDouble(its).reversed())
        .limit(MOST_PATTERNS)
        .map(
            track -> {
              String logged =
                  " logged "
                      + Wording.quote(track.pattern().template())
                      + (its.applyAsDouble(track) > 1
                          ? " " + Wording.times(its.applyAsDouble(track))
                          : "");
              double weight = weightOf(track.level());
              TimeRange when =
                  seen.range().span(times.getOrDefault(new LoggedRecords.Key(track), seen.range()));
              return Observation.of(FindingKind.MESSAGES, when, track.pattern().template(), weight)
                  .told(who + logged, whoAgain + logged)
                  .shownBy(LogActivity.evidence(track, its.applyAsDouble(track)))
                  .as(Observation.Role.SUPPORTING);
            })
        .toList();
  }

  private static double weightOf(Level level) {
    return level.compareTo(Level.ERROR) >= 0 ? 55 : level == Level.WARN ? 38 : 35;
  }

  private static TimeRange secondOf(long time) {
    long start = time - Math.floorMod(time, Nanos.SECOND);
    return new TimeRange(start, start + Nanos.SECOND);
  }
}
