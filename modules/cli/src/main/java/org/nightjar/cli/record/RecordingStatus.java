package org.nightjar.cli.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeText;
import org.nightjar.proto.recording.Capture;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recording.Content;
import org.nightjar.recording.FolderUsage;
import org.nightjar.recording.Recording;
import org.nightjar.recording.common.Sizes;
import org.nightjar.system.capture.CaptureRequest;

/**
 * What a recording's folder tells of how it is doing.
 *
 * @param endEpochNs now, if it is running
 * @param damage a sentence for each damaged part
 */
record RecordingStatus(
    Manifest manifest,
    Recording.State state,
    long endEpochNs,
    FolderUsage usage,
    List<Event> events,
    List<String> damage) {
  private static final int MOST_TROUBLES = 10;
  private static final Set<Kind> OUTAGES =
      Set.of(Kind.DISK_FULL, Kind.INTERFACE_DOWN, Kind.INTERFACE_UP);

  /** A shorter event only marks where one begins. */
  private static final long SHORTEST_OUTAGE_NS = 100 * Nanos.MILLISECOND;

  static RecordingStatus of(Path folder) throws IOException {
    Recording recording = Recording.open(folder);
    Recording.State state = recording.state();
    List<Event> events = new ArrayList<>();
    Set<String> damage = new LinkedHashSet<>();
    recording.inspect(damage::add);
    recording.eventReader().read(events::add, damage::add);
    if (state != Recording.State.RUNNING) {
      recording.checkBlocks(damage::add);
    }
    Optional<Event> stop = stop(events);
    long end =
        switch (state) {
          case RUNNING -> Nanos.of(Instant.now());
          case FINISHED -> stop.isPresent() ? stop.get().getEpochNs() : lastWrite(folder);
          case CRASHED -> lastWrite(folder);
        };
    return new RecordingStatus(
        recording.manifest(), state, end, recording.usage(events), events, List.copyOf(damage));
  }

  private static Optional<Event> stop(List<Event> events) {
    return events.stream().filter(event -> event.getKind() == Kind.STOPPED).findAny();
  }

  private static long lastWrite(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      return files.mapToLong(file -> file.toFile().lastModified()).max().orElse(0)
          * Nanos.MILLISECOND;
    }
  }

  /** UTC if this Java does not know the recording's. */
  ZoneId zone() {
    return TimeZone.getTimeZone(manifest.getZone()).toZoneId();
  }

  Duration length() {
    return Duration.ofNanos(Math.max(0, endEpochNs - manifest.getStartEpochNs()));
  }

  /** Why it ended, as a sentence. */
  Optional<String> reason() {
    return stop(events).map(Event::getMessage);
  }

  long count(Kind kind) {
    return of(kind).mapToLong(Event::getCount).sum();
  }

  long occurrences(Kind kind) {
    return of(kind).count();
  }

  private Stream<Event> of(Kind kind) {
    return events.stream().filter(event -> event.getKind() == kind);
  }

  List<String> sources() {
    return Stream.of(
            manifest.getPidsList().stream().map(pid -> "pid " + pid),
            manifest.getProcessNamesList().stream().map(name -> "processes named " + name),
            manifest.getCommandList().stream().limit(1).map(program -> "command " + program),
            manifest.getCapturesList().stream().map(RecordingStatus::describe),
            manifest.getLogPatternsList().stream(),
            manifest.getListenList().stream().map(address -> "lines sent to " + address))
        .flatMap(names -> names)
        .toList();
  }

  /** How often threads are sampled, if any are. */
  Optional<String> sampling() {
    int watched =
        manifest.getPidsCount() + manifest.getProcessNamesCount() + manifest.getCommandCount();
    return watched > 0 && manifest.getIntervalNs() > 0
        ? Optional.of("every " + Durations.format(manifest.getIntervalNs()))
        : Optional.empty();
  }

  /** A sentence for each kind of data that the cap has cost. */
  List<String> givenUp() {
    List<String> sentences = new ArrayList<>();
    for (Content content : Content.values()) {
      List<Event> its =
          of(Kind.DATA_GIVEN_UP)
              .filter(event -> event.getSubject().equals(content.word()))
              .toList();
      long bytes = its.stream().mapToLong(Event::getCount).sum();
      long summarized = its.stream().filter(Event::getSummarized).mapToLong(Event::getCount).sum();
      if (bytes > 0) {
        sentences.add(
            "The cap cost "
                + Sizes.format(bytes)
                + " of "
                + content.noun()
                + (summarized == 0
                    ? "."
                    : summarized == bytes
                        ? "; their tracks remain."
                        : "; the tracks of " + Sizes.format(summarized) + " remain."));
      }
    }
    return sentences;
  }

  /** A line for each of the latest things that cost data: when it first did, and for how long. */
  List<String> troubles() {
    Map<String, List<Event>> bySentence = new LinkedHashMap<>();
    for (Event event : events) {
      troubleIn(event)
          .ifPresent(
              sentence ->
                  bySentence.computeIfAbsent(sentence, first -> new ArrayList<>()).add(event));
    }
    return bySentence.entrySet().stream()
        .skip(Math.max(0, bySentence.size() - MOST_TROUBLES))
        .map(trouble -> describe(trouble.getKey(), trouble.getValue()))
        .toList();
  }

  private static String describe(Capture capture) {
    int kept = capture.getSnapLength();
    return "packets on "
        + capture.getInterfaceName()
        + (capture.getFilter().isEmpty() ? "" : " (" + capture.getFilter() + ")")
        + (kept > 0 && kept < CaptureRequest.MAX_SNAP_LENGTH
            ? ", up to " + kept + " bytes of each"
            : "");
  }

  private String describe(String sentence, List<Event> alike) {
    String line = TimeText.clock(alike.get(0).getEpochNs(), zone(), 0) + " " + sentence;
    long[] outages =
        alike.stream()
            .filter(event -> OUTAGES.contains(event.getKind()))
            .mapToLong(event -> event.getEndEpochNs() - event.getEpochNs())
            .filter(length -> length >= SHORTEST_OUTAGE_NS)
            .toArray();
    String length = Durations.format(LongStream.of(outages).sum());
    return switch (outages.length) {
      case 0 -> line;
      case 1 -> line + " That lasted " + length + ".";
      default -> line + " That happened " + outages.length + " times, for " + length + " in all.";
    };
  }

  private Optional<String> troubleIn(Event event) {
    return Optional.ofNullable(
        switch (event.getKind()) {
          case PACKETS_DROPPED -> counted("The kernel dropped %,d packets.", event);
          case SENDERS_REFUSED -> counted("Senders that were turned away: %,d.", event);
          case LINES_CUT -> counted("Received lines that were cut short: %,d.", event);
          case SOURCE_FAILED, DISK_FULL, INTERFACE_DOWN, INTERFACE_UP, SUSPENDED ->
              event.getMessage();
          default -> null;
        });
  }

  private String counted(String form, Event event) {
    return String.format(Locale.ROOT, form, count(event.getKind()));
  }
}
