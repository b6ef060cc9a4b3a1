package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.nightjar.engine.InputException;
import org.nightjar.engine.logs.RecordedLogOpener;
import org.nightjar.engine.packets.RecordedPackets;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.summary.Summaries;
import org.nightjar.engine.threads.recorded.RecordedThreads;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recording.RecordedLog;
import org.nightjar.recording.Recording;

/** A recording folder in a workspace: the sources it has so far, its events and its state. */
public final class OpenRecording {
  private final Recording recording;
  private final ReadOptions options;
  private final Surroundings surroundings;
  private final RecordedEvents events;
  private final Summaries summaries;
  private final Map<Integer, RecordedLogOpener> logs = new TreeMap<>();
  private boolean opened;
  private volatile boolean running = true;
  private volatile long bytes;
  private volatile long shift;

  OpenRecording(Path folder, ReadOptions options, Surroundings surroundings) {
    try {
      this.recording = Recording.open(folder);
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
    this.options = options;
    this.surroundings = surroundings;
    events = new RecordedEvents(recording, surroundings::warn);
    summaries = new Summaries(recording, surroundings::warn);
  }

  ZoneId zone() {
    try {
      return ZoneId.of(recording.manifest().getZone());
    } catch (DateTimeException e) {
      surroundings.warn(
          recording.folder()
              + " names a time zone that this Java does not know, so UTC is used; --zone gives another.");
      return ZoneOffset.UTC;
    }
  }

  /** Whether the recorder ran when the workspace last looked. */
  public boolean isRunning() {
    return running;
  }

  public Path folder() {
    return recording.folder();
  }

  /** The folder's size when the workspace last looked. */
  public long bytes() {
    return bytes;
  }

  /** Asks the recorder to end in good order, without waiting for it. */
  public void requestStop() {
    try {
      recording.requestStop();
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  List<Event> events() {
    return events.all();
  }

  /** From its start to the last thing that its recorder noted, which is its end if it has one. */
  public TimeRange noted() {
    long start = recording.manifest().getStartEpochNs() + shift;
    return events().stream()
        .filter(event -> event.kind() == Event.Kind.NOTE)
        .map(Event::when)
        .reduce(new TimeRange(start, start), TimeRange::span);
  }

  /** Whether it was to keep log lines, even if none came. */
  public boolean awaitedLogs() {
    Manifest manifest = recording.manifest();
    return manifest.getLogPatternsCount() + manifest.getListenCount() + manifest.getCommandCount()
        > 0;
  }

  /** The paths that a zone or shift for one of its logs may name. */
  public List<String> logPaths() {
    try {
      return recording.logs().stream().map(RecordedLog::origin).toList();
    } catch (IOException e) {
      throw InputException.reading(recording.folder(), e);
    }
  }

  /** Adds the sources that have appeared since the last call, and reads the new events. */
  void refresh(List<Source> sources) {
    try {
      if (!Files.isDirectory(recording.folder())) {
        throw new IOException("it was moved or removed while open");
      }
      Recording.State state = recording.state();
      if (state == Recording.State.CRASHED) {
        surroundings.warn(
            recording.folder()
                + " was not ended by its recorder, so its last seconds may be missing.");
      }
      Timing timing =
          options.timing(
              recording.folder().toAbsolutePath().normalize().toString(), options.usual(zone()));
      shift = timing.shift();
      if (!opened) {
        opened = true;
        openThreadsAndPackets(sources, timing.shift());
      }
      summaries.refresh();
      refreshLogs(sources, timing);
      recording.inspect(surroundings::warn);
      events.refresh(timing.shift());
      bytes = recording.bytes();
      running = state == Recording.State.RUNNING;
    } catch (IOException e) {
      running = false;
      throw InputException.reading(recording.folder(), e);
    }
  }

  private void openThreadsAndPackets(List<Source> sources, long shift) {
    Manifest manifest = recording.manifest();
    if (manifest.getPidsCount() > 0
        || manifest.getProcessNamesCount() > 0
        || manifest.getCommandCount() > 0) {
      sources.add(RecordedThreads.open(recording, shift, surroundings::warn));
    }
    if (manifest.getCapturesCount() > 0) {
      sources.add(new RecordedPackets(recording, shift).open(summaries, surroundings));
    }
  }

  private void refreshLogs(List<Source> sources, Timing whole) throws IOException {
    for (RecordedLog log : recording.logs(id -> !logs.containsKey(id))) {
      Timing timing = options.timing(log.origin(), whole);
      logs.put(
          log.id(), new RecordedLogOpener(recording, log, timing, summaries, surroundings::warn));
    }
    for (RecordedLogOpener log : logs.values()) {
      log.refresh(sources);
    }
  }
}
