package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RotatedSets;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** A workspace as it was at one moment, in the shapes that detectors want. For one thread. */
public final class Scene {
  private final TimeRange extent;
  private final Cancellation cancellation;
  private final List<Event> events;
  private final ThreadSet threads;
  private final List<LogActivity> logs = new ArrayList<>();
  private final List<Traffic> captures = new ArrayList<>();
  private final Lifecycle lifecycle;
  private final List<ThreadRun> threadRuns;
  private final Demand load;
  private final LoggedRecords rows;
  private final Set<String> doubts = new LinkedHashSet<>();

  /** {@code extent} is the workspace's. */
  public Scene(
      Workspace workspace, TimeRange extent, PatternIndex patterns, Cancellation cancellation) {
    this.extent = extent;
    this.cancellation = cancellation;
    this.rows = new LoggedRecords(patterns, cancellation);
    this.events = workspace.events();
    this.threads = workspace.threads();
    List<TimeRange> logGaps = events.stream().filter(Event::isGapInLogs).map(Event::when).toList();
    List<TimeRange> packetGaps =
        events.stream().filter(Event::isGapInPackets).map(Event::when).toList();
    List<LogSource> logSources = workspace.sources(LogSource.class);
    Map<LogSource, List<PatternTrack>> tracks = patterns.tracks(logSources, cancellation);
    Map<String, LogActivity> sets = new LinkedHashMap<>();
    for (LogSource log : logSources) {
      TimeRange own = log.status().extent();
      if (own != null) {
        sets.merge(
            RotatedSets.unrotated(log.path()),
            new LogActivity(
                List.of(log), own, new Counts(own, logGaps), tracks.getOrDefault(log, List.of())),
            LogActivity::and);
      }
    }
    sets.values().forEach(log -> logs.add(log.watchedIn(watched(log, workspace))));
    for (PacketSource capture : workspace.sources(PacketSource.class)) {
      Source.Status status = capture.status();
      if (status.extent() != null) {
        captures.add(new Traffic(capture.tracks(), status.extent(), status.rows(), packetGaps));
      }
    }
    List<WatchedProcess> processes = WatchedProcess.of(threads);
    this.lifecycle = new Lifecycle(extent, events, processes, logs);
    this.threadRuns = ThreadRun.of(processes, lifecycle);
    this.load = new Demand(logs, captures);
  }

  /** A recorded log was watched all along, and so was a log of errors beside a longer source. */
  private TimeRange watched(LogActivity log, Workspace workspace) {
    if (workspace.recordings().size() == 1
        && workspace.recordings().get(0).logPaths().contains(log.sources().get(0).path())) {
      return extent;
    }
    return workspace.sources(Source.class).stream()
        .flatMap(source -> Stream.ofNullable(source.status().extent()))
        .filter(other -> !other.intersection(log.written()).isEmpty() && log.isMostlyTrouble())
        .reduce(log.written(), TimeRange::span);
  }

  TimeRange extent() {
    return extent;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  List<Event> events() {
    return events;
  }

  ThreadSet threads() {
    return threads;
  }

  List<ThreadRun> threadRuns() {
    return threadRuns;
  }

  List<LogActivity> logs() {
    return logs;
  }

  List<Traffic> captures() {
    return captures;
  }

  Lifecycle lifecycle() {
    return lifecycle;
  }

  LoggedRecords rows() {
    return rows;
  }

  Demand load() {
    return load;
  }

  /** Whether the recording itself accounts for a time without rows. */
  boolean missed(TimeRange lull, long blur) {
    TimeRange onset = new TimeRange(lull.start() - 3 * blur, lull.start() + 3 * blur);
    return events.stream()
        .anyMatch(
            event ->
                event.kind() == Event.Kind.CLOCK_STEP
                    ? onset.span(lull).contains(event.when().start())
                    : event.kind().isMissingData() && onset.contains(event.when().start()));
  }

  /** Notes something that looked odd but cannot be judged. */
  void doubt(String clause) {
    doubts.add(Wording.sentence(clause));
  }

  Set<String> doubts() {
    return doubts;
  }
}
