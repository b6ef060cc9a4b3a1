package org.nightjar.recorder.logs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recorder.Journal;
import org.nightjar.recorder.Tap;
import org.nightjar.recorder.WallClock;
import org.nightjar.recorder.logs.LogFiles.Entry;
import org.nightjar.recording.Content;
import org.nightjar.recording.LogWriter;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.common.FileErrors;
import org.nightjar.system.OpenFiles;

/** Follows log files across rotation. All files found under one path make one recorded log. */
public final class LogTap implements Tap {
  // How long a file that was rotated away may still be written to, and how long copying one may
  // take before the original is truncated.
  private static final long PATIENCE_NS = Duration.ofMinutes(1).toNanos();

  private final List<LogPattern> patterns;
  private final Journal journal;
  private final LogFiles files;
  private final Map<Path, LogWriter> writers = new HashMap<>();
  private final Map<Path, Entry> current = new HashMap<>();
  private final Set<Path> unreadable = new HashSet<>();
  private final Set<Path> troubled = new HashSet<>();
  // The files and folders that the last look could not see into.
  private final Set<Path> hidden = new HashSet<>();
  private final byte[] scratch = new byte[256 << 10];
  private @Nullable RecordingWriter recording;

  public LogTap(List<LogPattern> patterns, OpenFiles system, Journal journal) throws IOException {
    files = new LogFiles(system);
    this.patterns = patterns;
    this.journal = journal;
    try {
      for (LogPattern pattern : patterns) {
        openExisting(pattern);
      }
    } catch (IOException e) {
      files.close();
      throw e;
    }
  }

  private void openExisting(LogPattern pattern) throws IOException {
    boolean any = false;
    for (Path path : pattern.expand(hidden::add)) {
      if (!pattern.hasWildcards() && Files.exists(path) && !Files.isRegularFile(path)) {
        throw new IOException(
            path
                + " is not a regular file; give --log a file, or a wildcard such as 'logs/*.log'.");
      }
      try {
        Entry entry = files.at(path, System.nanoTime());
        if (entry != null) {
          any = true;
          entry.file.skipToEnd();
          entry.unread = false;
          current.put(path, entry);
        }
      } catch (IOException e) {
        throw new IOException(cannotRead(path, e), e);
      }
    }
    if (!any) {
      journal.warn("No file matches " + pattern + " yet; it is followed once one does.");
    }
  }

  @Override
  public String name() {
    return patterns.size() > 3
        ? patterns.size() + " logs"
        : patterns.stream().map(LogPattern::toString).collect(Collectors.joining(", "));
  }

  @Override
  public Duration period() {
    return Duration.ofMillis(200);
  }

  @Override
  public void start(RecordingWriter recording) {
    this.recording = recording;
  }

  @Override
  public boolean step() throws IOException {
    // On a full disk the lines wait in their files.
    if (Objects.requireNonNull(recording).storage().hasRoomFor(Content.LOGS)) {
      poll(System.nanoTime(), false);
    }
    return true;
  }

  @Override
  public void finish() throws IOException {
    // A file that the first look finds truncated is read by the second.
    poll(System.nanoTime(), false);
    poll(System.nanoTime(), true);
    for (Entry entry : files.all()) {
      entry.file.endLine(linesOf(entry));
    }
  }

  @Override
  public void close() throws IOException {
    try (files) {
      for (LogWriter writer : writers.values()) {
        writer.close();
      }
    }
  }

  /**
   * New files are judged before the known ones are read, and read after them. So a truncation
   * always claims its copy first, and a rotated file's last lines come before its successor's
   * first.
   */
  void poll(long nowNs, boolean last) throws IOException {
    Set<Entry> named = discover(nowNs);
    files.reopen();
    List<Entry> originals = new ArrayList<>();
    for (Entry entry : files.all()) {
      if (entry.unread && (last || nowNs - entry.activeNs > PATIENCE_NS || !mayBeCopy(entry))) {
        originals.add(entry);
      }
    }
    Deque<Entry> truncated = new ArrayDeque<>();
    for (Entry entry : files.all()) {
      if (!entry.unread && !read(entry, nowNs)) {
        truncated.add(entry);
      }
    }
    while (!truncated.isEmpty()) {
      restart(truncated.remove(), truncated, nowNs);
    }
    for (Entry entry : originals) {
      if (entry.unread) {
        read(entry, nowNs);
      }
    }
    for (Entry entry : files.all()) {
      if (!named.contains(entry) && nowNs - entry.activeNs > PATIENCE_NS) {
        // One that is forgotten while out of sight would be read from its start once it is back.
        if (hidden.stream().anyMatch(entry::wasLastSeenIn) || mayStillBeWritten(entry)) {
          entry.activeNs = nowNs;
        } else {
          retire(entry);
        }
      }
    }
    files.makeWayForRotation(nowNs);
  }

  /** Returns the files that have a followed name now. */
  private Set<Entry> discover(long nowNs) {
    Path ownFolder = Objects.requireNonNull(recording).folder().normalize();
    Set<Entry> named = new HashSet<>();
    hidden.clear();
    for (LogPattern pattern : patterns) {
      for (Path path : pattern.expand(hidden::add)) {
        Entry entry = path.normalize().startsWith(ownFolder) ? null : open(path, nowNs);
        if (entry != null) {
          named.add(entry);
          noteName(path, entry, nowNs);
        }
      }
    }
    return named;
  }

  private @Nullable Entry open(Path path, long nowNs) {
    try {
      Entry entry = files.at(path, nowNs);
      unreadable.remove(path);
      return entry;
    } catch (IOException e) {
      hidden.add(path);
      // A new file often gets its permissions a moment later, so it is tried again.
      if (Files.exists(path) && unreadable.add(path)) {
        journal.failure(path.toString(), cannotRead(path, e));
      }
      return null;
    }
  }

  private void noteName(Path path, Entry entry, long nowNs) {
    if (!entry.unread) {
      entry.activeNs = nowNs;
    }
    Entry before = current.put(path, entry);
    if (before != null && !before.equals(entry) && entry.file.origin().equals(path)) {
      journal.note(Kind.LOG_ROTATED, path.toString(), path + " was replaced by a new file.");
    }
  }

  private boolean mayBeCopy(Entry candidate) throws IOException {
    for (Entry known : files.all()) {
      if (known.file.mayBeCopiedTo(candidate.file)) {
        return true;
      }
    }
    return false;
  }

  /** Returns false if the file was truncated. */
  private boolean read(Entry entry, long nowNs) {
    long before = entry.file.position();
    boolean intact = true;
    try {
      intact = entry.file.poll(scratch, linesOf(entry));
    } catch (IOException e) {
      // One file's trouble must not cost the others their turn.
      Path path = entry.file.origin();
      if (troubled.add(path)) {
        journal.failure(
            path.toString(),
            "Cannot follow " + path + ": " + FileErrors.reason(e) + ". It is tried again.");
      }
    }
    if (entry.file.position() != before) {
      entry.activeNs = nowNs;
      entry.unread = false;
    }
    return intact;
  }

  private void restart(Entry entry, Deque<Entry> alsoTruncated, long nowNs) throws IOException {
    if (!claimOpenCopy(entry, alsoTruncated)) {
      claimCopyInFolder(entry, nowNs);
    }
    entry.file.restart(linesOf(entry));
    entry.unread = true;
    entry.activeNs = nowNs;
    Path origin = entry.file.origin();
    journal.note(Kind.LOG_ROTATED, origin.toString(), origin + " was truncated.");
  }

  /** A copy is a new file, or an earlier copy that was overwritten. */
  private boolean claimOpenCopy(Entry truncated, Deque<Entry> alsoTruncated) throws IOException {
    for (Entry candidate : files.all()) {
      if ((candidate.unread || alsoTruncated.contains(candidate)) && claim(truncated, candidate)) {
        alsoTruncated.remove(candidate);
        return true;
      }
    }
    return false;
  }

  private void claimCopyInFolder(Entry truncated, long nowNs) throws IOException {
    long recent = System.currentTimeMillis() - Duration.ofNanos(PATIENCE_NS).toMillis();
    Path folder = Objects.requireNonNull(truncated.file.origin().getParent());
    for (Path sibling : LogPattern.entries(folder, truncated.file::isNamedLike)) {
      if (sibling.toFile().lastModified() > recent && Files.isReadable(sibling)) {
        List<Entry> known = files.all();
        Entry candidate = open(sibling, nowNs);
        if (candidate != null && !known.contains(candidate)) {
          if (claim(truncated, candidate)) {
            return;
          }
          files.remove(candidate);
        }
      }
    }
  }

  /** Rotation by copy and truncation leaves the lines since the last look in the copy. */
  private boolean claim(Entry truncated, Entry copy) throws IOException {
    if (!truncated.file.recoverFrom(copy.file, scratch, linesOf(truncated))) {
      return false;
    }
    copy.file.skipAll();
    copy.unread = false;
    return true;
  }

  /** A writer that has put nothing under the old name may never have reopened its file. */
  private boolean mayStillBeWritten(Entry rotated) {
    Entry successor = current.get(rotated.file.origin());
    return (successor == null || successor.equals(rotated) || successor.file.position() == 0)
        && files.hasRotatedName(rotated);
  }

  private void retire(Entry entry) throws IOException {
    entry.file.endLine(linesOf(entry));
    files.remove(entry);
    current.values().removeIf(entry::equals);
    Path origin = entry.file.origin();
    // Logs that are named by date would otherwise use up the descriptors.
    if (files.all().stream().noneMatch(other -> other.file.origin().equals(origin))) {
      LogWriter writer = writers.remove(origin);
      if (writer != null) {
        writer.close();
      }
    }
  }

  private FollowedFile.Lines linesOf(Entry entry) {
    return new FollowedFile.Lines() {
      @Override
      public void append(byte[] bytes, int length) throws IOException {
        writerOf(entry.file.origin()).append(bytes, length, WallClock.epochNs());
      }

      @Override
      public boolean hasRoom() {
        return Objects.requireNonNull(recording).storage().hasRoomFor(Content.LOGS);
      }
    };
  }

  private LogWriter writerOf(Path origin) throws IOException {
    LogWriter writer = writers.get(origin);
    if (writer == null) {
      writer = Objects.requireNonNull(recording).newLog(origin.normalize().toString());
      writers.put(origin, writer);
    }
    return writer;
  }

  private static String cannotRead(Path path, IOException error) {
    return "Cannot read " + path + ": " + FileErrors.reason(error) + ".";
  }
}
