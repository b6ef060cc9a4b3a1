package org.nightjar.charts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.OpenRecording;
import org.nightjar.engine.workspace.Workspace;

/** Where a panel has no data, and where each of its sources starts and ends. */
final class DataGaps {
  /** A stretch without data, or if it is empty, the edge of one source among several. */
  record Note(TimeRange when, String words) {}

  /** Less lies between the parts of any rotated file. */
  private static final long LEAST_HOLE = Nanos.MINUTE;

  private DataGaps() {}

  /** From the first row of any to the last; empty if none has a time. */
  static TimeRange extentOf(List<? extends Source> sources) {
    return sources.stream()
        .flatMap(source -> Stream.ofNullable(source.status().extent()))
        .reduce(TimeRange::span)
        .orElse(new TimeRange(0, 0));
  }

  /** From the start to the end of the time in which any was watched. */
  private static TimeRange watched(List<? extends Source> sources, Workspace workspace) {
    return sources.stream()
        .flatMap(source -> watched(source, workspace).stream())
        .reduce(TimeRange::span)
        .orElse(new TimeRange(0, 0));
  }

  /** A recorder also watches a log or an interface before its first row and after its last. */
  private static Optional<TimeRange> watched(Source source, Workspace workspace) {
    TimeRange own = source.status().extent();
    Optional<OpenRecording> recording = recordingOf(source, workspace);
    if (own == null || recording.isEmpty() || source instanceof ThreadSource) {
      return Optional.ofNullable(own);
    }
    // One that still runs, or has crashed, has not noted its end.
    TimeRange run =
        workspace.sources(Source.class).stream()
            .filter(
                each ->
                    !(each instanceof LogSource) && recordingOf(each, workspace).equals(recording))
            .flatMap(each -> Stream.ofNullable(each.status().extent()))
            .reduce(recording.get().noted(), TimeRange::span)
            .span(own);
    return Optional.of(
        new TimeRange(
            isLostBetween(run.start(), own.start(), workspace) ? own.start() : run.start(),
            isLostBetween(own.end(), run.end(), workspace) ? own.end() : run.end()));
  }

  private static boolean isLostBetween(long start, long end, Workspace workspace) {
    return workspace.events().stream()
        .filter(event -> event.kind() == Event.Kind.LOSS || event.kind() == Event.Kind.GIVEN_UP)
        .anyMatch(event -> event.when().start() <= end && event.when().end() >= start);
  }

  /** A recording's gaps, and the long stretches between sources that follow each other. */
  private static List<TimeRange> holes(List<? extends Source> sources, Workspace workspace) {
    List<TimeRange> holes = new ArrayList<>();
    for (Event event : workspace.events()) {
      if (sources.stream()
          .anyMatch(
              source -> recordingOf(source, workspace).isPresent() && interrupts(event, source))) {
        holes.add(event.when());
      }
    }
    List<TimeRange> extents =
        sources.stream()
            .flatMap(source -> watched(source, workspace).stream())
            .sorted(Comparator.comparingLong(TimeRange::start))
            .toList();
    long reached = extents.isEmpty() ? 0 : extents.get(0).end();
    for (TimeRange extent : extents) {
      if (extent.start() - reached >= LEAST_HOLE) {
        holes.add(new TimeRange(reached, extent.start()));
      }
      reached = Math.max(reached, extent.end());
    }
    return holes;
  }

  private static Optional<OpenRecording> recordingOf(Source source, Workspace workspace) {
    return workspace.recordings().stream()
        .filter(recording -> workspace.inputsOf(source).contains(recording.folder()))
        .findAny();
  }

  /** Thread samples tell their own gaps. */
  private static boolean interrupts(Event event, Source source) {
    return source instanceof LogSource
        ? event.isGapInLogs()
        : source instanceof PacketSource && event.isGapInPackets();
  }

  /** Amounts of rows, without the zeros of the time in which nobody was looking. */
  static Values known(Values amounts, List<? extends Source> sources, Workspace workspace) {
    Grid grid = amounts.grid();
    BitSet unwatched = new BitSet();
    for (TimeRange hole : holes(sources, workspace)) {
      TimeRange inside = hole.intersection(grid.range());
      if (!inside.isEmpty() && inside.length() >= grid.width()) {
        unwatched.set(
            grid.bucketOf(inside.start() + grid.width() - 1), grid.bucketOf(inside.end()));
      }
    }
    return new Values(
            grid,
            bucket ->
                unwatched.get(bucket) && amounts.get(bucket) == 0
                    ? Double.NaN
                    : amounts.get(bucket))
        .within(watched(sources, workspace));
  }

  static List<Note> notes(PanelKind kind, Workspace workspace) {
    List<? extends Source> sources = kind.sources(workspace);
    TimeRange all = watched(sources, workspace);
    List<Note> notes = new ArrayList<>();
    if (all.isEmpty()) {
      return notes;
    }
    Source any = sources.get(0);
    String row = any instanceof ThreadSource ? "sample" : any.rowNoun();
    notes.add(new Note(new TimeRange(Long.MIN_VALUE, all.start()), "before the first " + row));
    notes.add(new Note(new TimeRange(all.end(), Long.MAX_VALUE), "after the last " + row));
    holes(sources, workspace).forEach(hole -> notes.add(new Note(hole, "not recorded")));
    kind.gaps(workspace).forEach(gap -> notes.add(new Note(gap, "no samples")));
    for (Source source : sources) {
      TimeRange own = watched(source, workspace).orElse(null);
      String name = Labels.plain(source.name());
      if (own != null && own.start() > all.start()) {
        notes.add(new Note(new TimeRange(own.start(), own.start()), name + " starts"));
      }
      if (own != null && own.end() < all.end()) {
        notes.add(new Note(new TimeRange(own.end(), own.end()), name + " ends"));
      }
    }
    return notes;
  }
}
