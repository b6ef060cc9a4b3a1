package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** When the service came up again and when it was shut down, by whichever source shows it. */
final class Lifecycle {
  /**
   * The service came back.
   *
   * @param range the time without it, as far as that is known
   */
  record Restart(TimeRange range, String subject, String clause, List<Evidence> evidence) {}

  private static final Pattern STARTED =
      Pattern.compile(
          "(?i)^started( \\S+ in \\S+ seconds.*)?$|ready to accept connections|ready for connections"
              + "|^server startup in|^start worker processes|resuming normal operations"
              + "|^(the )?(server|service|application|app) (has )?started|^(server )?listening (on|at) ");

  private static final Pattern RELOADING =
      Pattern.compile("(?i)reconfiguring|reloading|SIGHUP|SIGUSR1|graceful restart");
  private static final Pattern STOPPING =
      Pattern.compile(
          "(?i)shutting down|shutdown (initiated|complete|requested|hook|signal)|graceful(ly)? (shutdown|stop)"
              + "|(received|caught|got) (signal )?SIG(TERM|INT)|signal 15 |ready to exit"
              + "|^(server|service|application) stopp|^stopp(ed|ing)( the)?( (server|service|application).*)?$");

  /** A message that comes more often is about connections or tasks, not the service. */
  private static final int MOST_LIVES = 500;

  private static final long NEAR = 30 * Nanos.SECOND;

  private final TimeRange extent;
  private final List<Restart> restarts = new ArrayList<>();
  private final List<TimeRange> shutdowns = new ArrayList<>();

  Lifecycle(
      TimeRange extent,
      List<Event> events,
      List<WatchedProcess> processes,
      List<LogActivity> logs) {
    this.extent = extent;
    Settling whole = new Settling(extent, List.of());
    for (Event event : events) {
      if (event.kind() == Event.Kind.RESTART) {
        restarts.add(
            new Restart(
                event.when(),
                event.subject(),
                Restarts.clauseOf(event)
                    + (event.when().length() < Nanos.SECOND
                        ? ""
                        : ", " + Wording.length(event.when()) + " after it had ended"),
                List.of(new Evidence.OfEvent(event))));
      } else if (event.kind() == Event.Kind.EXIT && isAtTheEnd(event.when().start())) {
        long start = event.when().start() - Math.min(NEAR, whole.warmUp() / 2);
        shutdowns.add(new TimeRange(start, Long.MAX_VALUE));
      }
    }
    addUnlessKnown(ofProcesses(processes));
    logs.forEach(log -> addUnlessKnown(ofLog(log)));
    logs.forEach(this::findShutdown);
  }

  private void addUnlessKnown(List<Restart> more) {
    List<Restart> known = List.copyOf(restarts);
    more.stream()
        .filter(
            restart ->
                known.stream()
                    .allMatch(
                        other ->
                            other.range.gapBefore(restart.range) > 4 * NEAR
                                || restart.range.gapBefore(other.range) > NEAR))
        .forEach(restarts::add);
  }

  /** A process that had most of the threads ended, and one like it began. */
  private static List<Restart> ofProcesses(List<WatchedProcess> processes) {
    List<Restart> found = new ArrayList<>();
    int most = processes.stream().mapToInt(process -> process.threads().size()).max().orElse(0);
    List<WatchedProcess> large =
        processes.stream()
            .filter(process -> process.threads().size() * 4 > most)
            .limit(MOST_LIVES + 1)
            .toList();
    for (WatchedProcess old : large.size() > MOST_LIVES ? List.<WatchedProcess>of() : large) {
      long end = old.life().end();
      int others =
          large.stream()
              .filter(
                  other ->
                      other.life().start() < end - 2 * old.interval() && other.life().end() > end)
              .mapToInt(other -> other.threads().size())
              .sum();
      large.stream()
          .filter(next -> others < old.threads().size() && next.life().end() > end)
          .filter(next -> next.life().start() >= end - 2 * old.interval() && areAlike(old, next))
          .findFirst()
          .filter(
              next -> old.life().gapBefore(next.life()) < Math.max(Nanos.HOUR, old.life().length()))
          .ifPresent(
              next -> {
                TimeRange down = new TimeRange(end, Math.max(end + 1, next.life().start()));
                String away =
                    down.length() > 2 * old.interval() ? " after " + Wording.length(down) : "";
                found.add(
                    new Restart(
                        down,
                        old.subject(),
                        old.title() + " ended, and came back" + away + " as process " + next.pid(),
                        List.of()));
              });
    }
    return found;
  }

  private static boolean areAlike(WatchedProcess old, WatchedProcess next) {
    Function<WatchedProcess, Set<String>> names =
        process ->
            process.threads().stream()
                .map(thread -> Pools.family(thread.id().name()))
                .collect(Collectors.toCollection(HashSet::new));
    Set<String> shared = names.apply(next);
    int all = shared.size();
    shared.retainAll(names.apply(old));
    return shared.size() * 2 > all;
  }

  private static List<Restart> ofLog(LogActivity log) {
    List<Restart> found = new ArrayList<>();
    long warmUp = new Settling(log.written(), List.of()).warmUp();
    long settledAt = log.written().start() + Math.max(NEAR, warmUp);
    Map<TimeRange, PatternTrack> starts = new TreeMap<>(Comparator.comparingLong(TimeRange::start));
    for (PatternTrack track : saying(log, STARTED)) {
      log.occurrences(track::equals).forEach(when -> starts.putIfAbsent(when, track));
    }
    List<TimeRange> reloads = log.occurrences(saying(log, RELOADING)::contains);
    for (Map.Entry<TimeRange, PatternTrack> start : starts.entrySet()) {
      TimeRange when = start.getKey();
      PatternTrack track = start.getValue();
      boolean reloaded =
          reloads.stream()
              .anyMatch(reload -> reload.start() <= when.start() && reload.gapBefore(when) < NEAR);
      if (when.start() > settledAt && !reloaded) {
        found.add(
            new Restart(
                when,
                log.name(),
                "the service started again: "
                    + log.name()
                    + " said "
                    + Wording.quote(track.pattern().template()),
                List.of(LogActivity.evidence(track, 1))));
        // One start may say so in several ways.
        settledAt = when.end() + NEAR;
      }
    }
    return found;
  }

  private static List<PatternTrack> saying(LogActivity log, Pattern words) {
    return log.tracks().stream()
        .filter(track -> track.count() <= MOST_LIVES && track.level().compareTo(Level.ERROR) < 0)
        .filter(track -> words.matcher(track.pattern().example()).find())
        .limit(MOST_LIVES)
        .toList();
  }

  /** The log said that it was stopping, soon ended, and did not start again. */
  private void findShutdown(LogActivity log) {
    long patience = new Settling(log.written(), List.of()).patience();
    log.occurrences(saying(log, STOPPING)::contains).stream()
        .filter(when -> when.end() >= log.written().end() - patience)
        .filter(when -> restarts.stream().allMatch(restart -> restart.range.end() < when.start()))
        .findFirst()
        .ifPresent(
            when ->
                shutdowns.add(
                    new TimeRange(when.start() - 2 * when.length(), log.written().end() + NEAR)));
  }

  List<Restart> restarts() {
    return restarts;
  }

  /** Whether so little follows that the run ends with it. */
  boolean isAtTheEnd(long time) {
    return new Settling(extent, List.of()).isClosing(time) || extent.end() - time < NEAR / 6;
  }

  Settling settling(TimeRange watched) {
    return new Settling(watched, restarts.stream().map(restart -> restart.range.end()).toList());
  }

  /** A grave error is more likely what led to the shutdown than a part of it. */
  boolean isPartOfShutdown(Observation seen) {
    return seen.kind() != FindingKind.CRASH
        && !(seen.kind() == FindingKind.ERRORS && seen.weight() >= GraveErrors.WEIGHT)
        && shutdowns.stream().anyMatch(shutdown -> shutdown.contains(seen.range().start()));
  }
}
