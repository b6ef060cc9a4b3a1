package org.nightjar.charts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** Where a panel has no data, and where each of its sources starts and ends. */
final class Coverage {
  /** A stretch without data, or if it is empty, the edge of one source among several. */
  record Note(TimeRange when, String words) {}

  /** Less lies between the parts of any rotated file. */
  private static final long LEAST_HOLE = Nanos.MINUTE;

  private Coverage() {}

  /** From the first row of any to the last; empty if none has a time. */
  static TimeRange extentOf(List<? extends Source> sources) {
    return sources.stream()
        .flatMap(source -> Stream.ofNullable(source.status().extent()))
        .reduce(TimeRange::span)
        .orElse(new TimeRange(0, 0));
  }

  /** A recording's gaps, and the long stretches between sources that follow each other. */
  private static List<TimeRange> holes(List<? extends Source> sources, Workspace workspace) {
    List<TimeRange> holes = new ArrayList<>();
    for (Event event : workspace.events()) {
      if (sources.stream()
          .anyMatch(source -> isRecorded(source, workspace) && interrupts(event, source))) {
        holes.add(event.when());
      }
    }
    List<TimeRange> extents =
        sources.stream()
            .flatMap(source -> Stream.ofNullable(source.status().extent()))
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

  private static boolean isRecorded(Source source, Workspace workspace) {
    return workspace.recordings().stream()
        .anyMatch(recording -> workspace.inputsOf(source).contains(recording.folder()));
  }

  /** A gap's subject is a folder of the recording, an interface, or nothing if it is of all. */
  private static boolean interrupts(Event event, Source source) {
    return event.kind() == Event.Kind.GAP
        && switch (event.subject()) {
          // Samples tell their own gaps.
          case "" -> !(source instanceof ThreadSource);
          case "threads", "summaries" -> false;
          case "logs" -> source instanceof LogSource;
          default -> source instanceof PacketSource;
        };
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
        .within(extentOf(sources));
  }

  static List<Note> notes(PanelKind kind, Workspace workspace) {
    List<? extends Source> sources = kind.sources(workspace);
    TimeRange all = extentOf(sources);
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
      TimeRange own = source.status().extent();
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
