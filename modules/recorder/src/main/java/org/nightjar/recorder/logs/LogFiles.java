package org.nightjar.recorder.logs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.OpenFiles;

/**
 * The open log files, oldest first. A file is known by its identity, so a new name does not make it
 * a new file, and while it is open no other file can get that identity.
 */
final class LogFiles implements Closeable {
  /** An open file and what the follower knows of it. */
  static final class Entry {
    final Object identity;
    final FollowedFile file;

    /** When it last grew or was seen under a followed name; while unread, when it was found. */
    long activeNs;

    /** Nothing was taken from it yet, and it may still turn out to be a copy. */
    boolean unread = true;

    private Path lastName;
    private long lastPosition;
    private long grewNs;

    private Entry(Object identity, FollowedFile file, long nowNs) {
      lastName = file.origin();
      grewNs = nowNs;
      this.identity = identity;
      this.file = file;
      activeNs = nowNs;
    }

    boolean wasLastSeenIn(Path place) {
      return lastName.startsWith(place);
    }
  }

  private static final long QUIET_NS = Duration.ofSeconds(1).toNanos();

  private final Map<Object, Entry> entries = new LinkedHashMap<>();
  private final OpenFiles system;

  LogFiles(OpenFiles system) {
    this.system = system;
  }

  List<Entry> all() {
    return new ArrayList<>(entries.values());
  }

  /** The entry of the file at a path, opened if it is new; null if no regular file is there. */
  @Nullable Entry at(Path path, long nowNs) throws IOException {
    try {
      Object identity = identityOf(path);
      if (identity == null) {
        return null;
      }
      Entry known = entries.get(identity);
      if (known != null) {
        known.lastName = path;
        return known;
      }
      FollowedFile file = new FollowedFile(path, system.open(path));
      Entry entry = new Entry(identity, file, nowNs);
      entries.put(identity, entry);
      if (!Files.exists(path) || !identity.equals(identityOf(path))) {
        // Rotated just now, so it is not certain which file was opened.
        remove(entry);
        return null;
      }
      return entry;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /**
   * Where an open file would be in the way of rotation, closes those that rotation may replace
   * next. One that grows under its own name stays open, so that its end is read wherever it goes.
   */
  void makeWayForRotation(long nowNs) throws IOException {
    if (system.cannotBeReplaced()) {
      for (Entry entry : entries.values()) {
        if (entry.file.position() != entry.lastPosition) {
          entry.lastPosition = entry.file.position();
          entry.grewNs = nowNs;
        }
        if (nowNs - entry.grewNs > QUIET_NS || !isAt(entry, entry.file.origin())) {
          entry.file.close();
        }
      }
    }
  }

  /** Opens again what made way, if it has changed. One that is gone or locked stays closed. */
  void reopen() {
    for (Entry entry : entries.values()) {
      if (!entry.file.isOpen() && !reopenAt(entry, entry.lastName)) {
        Path folder = Objects.requireNonNull(entry.lastName.getParent());
        for (Path rotated : LogPattern.entries(folder, entry.file::isNamedLike)) {
          if (reopenAt(entry, rotated)) {
            break;
          }
        }
      }
    }
  }

  boolean hasRotatedName(Entry entry) {
    Path folder = Objects.requireNonNull(entry.lastName.getParent());
    return LogPattern.entries(folder, entry.file::isNamedLike).stream()
        .anyMatch(path -> isAt(entry, path));
  }

  /** Returns whether the file was found there. */
  private boolean reopenAt(Entry entry, Path path) {
    try {
      if (isAt(entry, path)) {
        entry.lastName = path;
        if (!entry.unread && Files.size(path) == entry.file.position()) {
          return true;
        }
        entry.file.reopen(system.open(path));
        if (isAt(entry, path)) {
          return true;
        }
        entry.file.close();
      }
    } catch (IOException e) {
      // It has moved on, or its writer shares it with nobody just now.
    }
    return false;
  }

  private boolean isAt(Entry entry, Path path) {
    try {
      return entry.identity.equals(identityOf(path));
    } catch (IOException e) {
      return false;
    }
  }

  void remove(Entry entry) throws IOException {
    entries.remove(entry.identity);
    entry.file.close();
  }

  @Override
  public void close() throws IOException {
    for (Entry entry : all()) {
      remove(entry);
    }
  }

  private @Nullable Object identityOf(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return attributes.isRegularFile() ? system.identityOf(path, attributes) : null;
  }
}
