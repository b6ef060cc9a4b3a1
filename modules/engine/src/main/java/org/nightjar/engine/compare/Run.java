package org.nightjar.engine.compare;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTracks;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.OpenRecording;
import org.nightjar.engine.workspace.Workspace;
import org.nightjar.recording.Content;

/** What is indexed of a workspace within a range, and what to call it. */
public record Run(String title, Workspace workspace, TimeRange range) {
  List<LogSource> logs() {
    return workspace.sources(LogSource.class);
  }

  List<PacketTracks> captures() {
    return workspace.sources(PacketSource.class).stream().map(PacketSource::tracks).toList();
  }

  /** When sources of one kind were watched. Each kind has its own, since zones may be wrong. */
  Optional<TimeRange> extentOf(Class<? extends Source> kind) {
    Optional<TimeRange> rows = rowsOf(kind);
    Optional<TimeRange> extent =
        isWatchedThroughout(kind)
            ? recorded().map(whole -> rows.map(own -> covering(own, whole)).orElse(whole))
            : rows;
    return extent.map(range::intersection).filter(inside -> !inside.isEmpty());
  }

  private Optional<TimeRange> rowsOf(Class<? extends Source> kind) {
    return workspace.sources(kind).stream()
        .flatMap(source -> Stream.ofNullable(source.status().extent()))
        .reduce(TimeRange::span);
  }

  /** A recorder watches logs and the network all along, however late or seldom a row comes. */
  private boolean isWatchedThroughout(Class<? extends Source> kind) {
    return !kind.equals(ThreadSource.class)
        && !workspace.recordings().isEmpty()
        && (!workspace.sources(kind).isEmpty()
            || (kind.equals(LogSource.class)
                && workspace.recordings().stream().anyMatch(OpenRecording::awaitedLogs)));
  }

  /** By the recorder's own clock, so not by logs. */
  private Optional<TimeRange> recorded() {
    return Stream.concat(
            workspace.recordings().stream().map(OpenRecording::noted),
            Stream.concat(rowsOf(ThreadSource.class).stream(), rowsOf(PacketSource.class).stream()))
        .reduce(TimeRange::span);
  }

  /** The time of the recording, moved as far as rows of a wrong zone need. */
  private static TimeRange covering(TimeRange rows, TimeRange recorded) {
    long move = Math.min(rows.start() - recorded.start(), Math.max(0, rows.end() - recorded.end()));
    return new TimeRange(recorded.start() + move, recorded.end() + move).span(rows);
  }

  /** When the recorder missed rows of one kind. Thread samples know their own gaps. */
  List<TimeRange> gapsOf(Class<? extends Source> kind) {
    if (kind.equals(ThreadSource.class)) {
      return List.of();
    }
    Content content = kind.equals(LogSource.class) ? Content.LOGS : Content.PACKETS;
    return workspace.events().stream()
        .filter(event -> isGapIn(content, event))
        .map(Event::when)
        .toList();
  }

  private static boolean isGapIn(Content content, Event event) {
    return (content == Content.LOGS ? event.isGapInLogs() : event.isGapInPackets())
        || (event.kind().isMissingData() && event.subject().equals(content.word()));
  }

  List<Event> events(Event.Kind kind) {
    return workspace.events().stream()
        .filter(event -> event.kind() == kind && range.contains(event.when().start()))
        .toList();
  }
}
