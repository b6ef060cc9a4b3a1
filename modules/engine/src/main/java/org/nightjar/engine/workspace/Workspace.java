package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.recording.Recording;

/**
 * A set of sources on one time axis. One thread adds to it and advances it; any thread may read it,
 * and sees what has been indexed so far.
 */
public final class Workspace implements AutoCloseable {
  private final ReadOptions options;
  private final Map<Source, Optional<TimeRange>> scannedExtents = new HashMap<>();
  private final Scratch scratch = new Scratch();
  private final Surroundings surroundings;
  private final InputPaths given = new InputPaths();
  private final List<Source> sources = new CopyOnWriteArrayList<>();
  private final List<OpenRecording> recordings = new CopyOnWriteArrayList<>();
  private final Map<Source, List<Path>> inputs = new ConcurrentHashMap<>();
  private final Queue<Source> unread = new ArrayDeque<>();
  private final Set<Source> failed = new HashSet<>();
  private volatile ZoneId zone;

  public Workspace(ReadOptions options, Consumer<String> warnings) {
    this.options = options;
    this.zone = Objects.requireNonNullElseGet(options.zone(), ZoneId::systemDefault);
    Set<String> told = ConcurrentHashMap.newKeySet();
    this.surroundings =
        new Surroundings() {
          @Override
          public void warn(String sentence) {
            if (told.add(sentence)) {
              warnings.accept(sentence);
            }
          }

          @Override
          public Path scratchFile() {
            return scratch.newFile();
          }
        };
  }

  /**
   * Opens files and recording folders, all or none, without indexing them. "-" is standard input.
   */
  public void add(List<Path> paths, Cancellation cancellation) {
    add(paths, FileOpener.Leniency.NONE, cancellation);
  }

  /** As {@link #add}, but a file that cannot be read is only a warning if another can. */
  public void addReadable(List<Path> paths, Cancellation cancellation) {
    add(paths, FileOpener.Leniency.SKIP_UNREADABLE, cancellation);
  }

  /** As {@link #add}, but an empty file is a log that is yet to be written. */
  public void addToFollow(List<Path> paths, Cancellation cancellation) {
    add(paths, FileOpener.Leniency.EMPTY_IS_LOG, cancellation);
  }

  private void add(List<Path> paths, FileOpener.Leniency leniency, Cancellation cancellation) {
    List<Path> fresh = given.unread(paths);
    List<OpenRecording> newRecordings =
        fresh.stream()
            .filter(Recording::isRecording)
            .map(folder -> new OpenRecording(folder, options, surroundings))
            .toList();
    if (given.isEmpty() && leniency != FileOpener.Leniency.SKIP_UNREADABLE) {
      checkNames(options, fresh, newRecordings);
    }
    boolean takesZone = options.zone() == null && sources.isEmpty() && !newRecordings.isEmpty();
    ZoneId newZone = takesZone ? newRecordings.get(0).zone() : zone;
    List<Source> opened = new ArrayList<>();
    FileOpener opener = new FileOpener(surroundings, scratch, leniency, cancellation);
    try {
      newRecordings.forEach(recording -> refresh(recording, opened));
      for (Path file : fresh) {
        if (!Recording.isRecording(file)) {
          opener.add(
              file,
              options.timing(file.toAbsolutePath().normalize().toString(), options.usual(newZone)));
        }
      }
      opener.open(
          (source, files) -> {
            opened.add(source);
            inputs.put(source, files);
          },
          /* othersOpened= */ !newRecordings.isEmpty() || paths.stream().anyMatch(given::isRead));
    } catch (RuntimeException e) {
      opened.forEach(Source::close);
      throw e;
    }
    zone = newZone;
    given.add(fresh, opener.unread());
    recordings.addAll(newRecordings);
    sources.addAll(opened);
    unread.addAll(opened);
  }

  /** Refuses a zone, shift or time format that names none of these inputs. */
  public static void checkNames(
      ReadOptions options, Collection<Path> paths, List<OpenRecording> newRecordings) {
    List<String> known =
        paths.stream()
            .map(path -> path.toAbsolutePath().normalize().toString())
            .collect(Collectors.toCollection(ArrayList::new));
    newRecordings.forEach(recording -> known.addAll(recording.logPaths()));
    List<String> unused = options.unusedNames(known);
    if (!unused.isEmpty()) {
      throw new UsageException(
          "A zone, shift or time format is given for '"
              + unused.get(0)
              + "', but no input's path ends in that.");
    }
  }

  /**
   * Indexes one source for a short while, and tells whether more is waiting. A source that fails
   * throws once and keeps what it had; the others go on.
   */
  public boolean advance() {
    Source source = unread.poll();
    if (source != null) {
      failed.add(source);
      if (source.advance()) {
        unread.add(source);
      }
      failed.remove(source);
    }
    return !unread.isEmpty();
  }

  /** Looks for what running recordings have added, for {@link #advance} to index. */
  public void refresh() {
    for (OpenRecording recording : recordings) {
      if (recording.isRunning()) {
        refresh(recording, sources);
      }
    }
    unread.clear();
    sources.stream().filter(source -> !failed.contains(source)).forEach(unread::add);
  }

  private void refresh(OpenRecording recording, List<Source> into) {
    recording.refresh(into);
    into.forEach(source -> inputs.putIfAbsent(source, List.of(recording.folder())));
  }

  /** The files, or the recording's folder, that a source was opened from, as they were given. */
  public List<Path> inputsOf(Source source) {
    return inputs.getOrDefault(source, List.of());
  }

  /** Indexes everything that is there now. */
  public void indexAll() {
    boolean more = true;
    while (more) {
      more = advance();
    }
  }

  public <S extends Source> List<S> sources(Class<S> kind) {
    return sources.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The threads, pools, gauges and stacks read so far. */
  public ThreadSet threads() {
    ThreadSet threads = ThreadSource.join(sources(ThreadSource.class));
    threads.doubts().forEach(this::warn);
    return threads;
  }

  /** Whether a recorder was adding to it when it last looked. */
  public boolean isLive() {
    return recordings.stream().anyMatch(OpenRecording::isRunning);
  }

  public static boolean isRecording(Path path) {
    return Recording.isRecording(path);
  }

  /** Whether the path is a recording that a recorder is writing now. */
  public static boolean isBeingRecorded(Path path) {
    try {
      return isRecording(path) && Recording.open(path).state() == Recording.State.RUNNING;
    } catch (IOException e) {
      return false;
    }
  }

  /** Refuses to let a result be written over an input, or among a recording's own files. */
  public void checkNotAnInput(Path output) {
    given.checkNotAnInput(output);
  }

  /** Tells the user, unless a source has already said the same. */
  public void warn(String sentence) {
    surroundings.warn(sentence);
  }

  public List<OpenRecording> recordings() {
    return Collections.unmodifiableList(recordings);
  }

  public List<Event> events() {
    return recordings.stream().flatMap(recording -> recording.events().stream()).toList();
  }

  /** The zone of times that name none, and the usual one to show times in. */
  public ZoneId zone() {
    return zone;
  }

  /** What the indexed rows cover, if any have times. */
  public Optional<TimeRange> extent() {
    return sources.stream()
        .flatMap(source -> Stream.ofNullable(source.status().extent()))
        .reduce(TimeRange::span);
  }

  /** As {@link #extent} once all is indexed, but by a pass that keeps nothing. */
  public Optional<TimeRange> scanExtent() {
    return scanExtent(sources);
  }

  /** The same for some of its sources. Each costs a pass, so its first answer is kept. */
  public Optional<TimeRange> scanExtent(List<? extends Source> some) {
    return some.stream()
        .flatMap(source -> scannedExtents.computeIfAbsent(source, Source::scanExtent).stream())
        .reduce(TimeRange::span);
  }

  @Override
  public void close() {
    try (scratch) {
      sources.forEach(Source::close);
    }
  }
}
