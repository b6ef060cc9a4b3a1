package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Finds what a log said during an incident, at any level, that it does not usually say. */
public final class UnusualLines {
  /** Only the start of a long incident is read. */
  private static final long LONGEST_READ = 10 * Nanos.MINUTE;

  private static final int MOST_RECORDS = 500_000;
  private static final long ONSET = 3 * Nanos.SECOND;
  private static final int LEAST_REPEATS = 3;

  /** How many times more than in the busiest like stretch of the untroubled time. */
  private static final int LEAST_RATIO = 3;

  private static final int MOST_REPEATED = 3;
  private static final int MOST_SINGLE = 2;

  /** The records of one pattern in the time that was read. */
  private static final class Said {
    final PatternTrack track;
    final LoggedRecords.Row first;
    TimeRange range;
    int count;

    Said(PatternTrack track, LoggedRecords.Row first) {
      this.track = track;
      this.first = first;
      this.range = new TimeRange(first.time(), first.time() + 1);
    }
  }

  private final Scene scene;
  private final TimeRange incident;
  private final List<TimeRange> incidents;
  private final Set<String> told;

  /**
   * Looks at one incident.
   *
   * @param incidents the times of all that began at some moment, none of which shows what is usual
   * @param told the templates that its signs quote already
   */
  public UnusualLines(
      Scene scene, TimeRange incident, List<TimeRange> incidents, Set<String> told) {
    this.scene = scene;
    this.incident = incident;
    this.incidents = incidents;
    this.told = told;
  }

  /** Signs that support the incident. */
  public List<Observation> find() {
    TimeRange read =
        new TimeRange(
            incident.start() - ONSET, Math.min(incident.end(), incident.start() + LONGEST_READ));
    List<Observation> seen = new ArrayList<>();
    for (LogActivity log : scene.logs()) {
      scene.cancellation().check();
      List<Said> said = saidIn(log, read);
      boolean partly =
          read.end() < incident.end()
              || said.stream().mapToInt(each -> each.count).sum() >= MOST_RECORDS;
      said.stream()
          .filter(each -> !told.contains(each.track.pattern().template()))
          .filter(each -> isRepeatedUnusually(each, log))
          .sorted(Comparator.comparingInt(each -> -each.count))
          .limit(MOST_REPEATED)
          .sorted(Comparator.comparingInt(said::indexOf))
          .forEach(each -> seen.add(tell(each, log, partly)));
      singles(said, log, read).forEach(each -> seen.add(tell(each, log, partly)));
    }
    return seen;
  }

  /** What falls in a shorter incident within this one is that one's to tell. */
  private List<Said> saidIn(LogActivity log, TimeRange read) {
    List<TimeRange> inner =
        incidents.stream()
            .filter(other -> other.length() * 2 < incident.length())
            .filter(
                other -> other.start() > incident.start() + ONSET && read.contains(other.start()))
            .map(other -> new TimeRange(other.start() - ONSET, other.end() + ONSET))
            .toList();
    Map<LoggedRecords.Key, PatternTrack> tracks = new LinkedHashMap<>();
    log.tracks().forEach(track -> tracks.put(new LoggedRecords.Key(track), track));
    Map<LoggedRecords.Key, Said> said = new LinkedHashMap<>();
    scene
        .rows()
        .in(log, read)
        .limit(MOST_RECORDS)
        .forEach(
            row -> {
              PatternTrack track = tracks.get(row.key());
              long time = row.time();
              if (track != null && inner.stream().noneMatch(other -> other.contains(time))) {
                Said known = said.computeIfAbsent(row.key(), first -> new Said(track, row));
                known.count++;
                known.range = known.range.span(new TimeRange(time, time + 1));
              }
            });
    return List.copyOf(said.values());
  }

  private boolean isRepeatedUnusually(Said said, LogActivity log) {
    TimeRange watched = log.counts().watched();
    long length = Math.min(incident.length(), LONGEST_READ);
    if (said.count < LEAST_REPEATS
        || said.count < Math.min(0.5, (double) length / watched.length()) * said.track.count()) {
      return false;
    }
    Series rest =
        log.counts().of(said.track.counts()).without(incidents).without(List.of(said.range));
    int stretch = (int) (length / rest.width() + 1);
    return rest.size() >= stretch
        && IntStream.rangeClosed(0, rest.size() - stretch)
            .allMatch(at -> rest.mean(at, at + stretch) * stretch * LEAST_RATIO <= said.count);
  }

  /** Lines that came only once: of all that was read, or else of the onset, unless many do. */
  private List<Said> singles(List<Said> said, LogActivity log, TimeRange read) {
    long all = log.tracks().stream().filter(track -> track.count() == 1).count();
    TimeRange onset = new TimeRange(read.start(), incident.start() + ONSET);
    for (TimeRange range : List.of(read, onset)) {
      List<Said> inside =
          said.stream()
              .filter(each -> each.track.count() == 1 && range.contains(each.range.start()))
              .toList();
      double byChance =
          (double) (all - inside.size()) * range.length() / log.counts().watched().length();
      if (byChance <= 0.5 && inside.size() <= 2 * MOST_SINGLE) {
        return inside.stream()
            .filter(each -> !told.contains(each.track.pattern().template()))
            .limit(MOST_SINGLE)
            .toList();
      }
    }
    return List.of();
  }

  private Observation tell(Said said, LogActivity log, boolean partlyRead) {
    boolean all = said.count == said.track.count();
    String brief =
        log.name()
            + " said "
            + scene.rows().quote(said.track, said.first)
            + (partlyRead && !all ? " at least " : " ")
            + Wording.times(said.count);
    // What came as it began says most about why.
    boolean atOnset = said.range.start() < incident.start() + ONSET;
    double weight = (atOnset ? 44 : 30) + (said.count == 1 ? 3 : 0);
    return new Observation(
        FindingKind.LOGGED,
        Counts.wholeSeconds(said.range),
        said.track.pattern().template(),
        "the log " + brief + (all ? ", and at no other time" : ""),
        brief,
        List.of(LogActivity.evidence(said.track, said.count)),
        weight,
        0,
        Observation.Role.SUPPORTING);
  }
}
