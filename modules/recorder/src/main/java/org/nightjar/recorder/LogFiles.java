package org.nightjar.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

    private Entry(Object identity, FollowedFile file, long nowNs) {
      this.identity = identity;
      this.file = file;
      activeNs = nowNs;
    }
  }

  private final Map<Object, Entry> entries = new LinkedHashMap<>();

  List<Entry> all() {
    return new ArrayList<>(entries.values());
  }

  /** The entry of the file at a path, opened if it is new; null if no regular file is there. */
  @Nullable Entry at(Path path, long nowNs) throws IOException {
    try {
      Object identity = identityOf(path);
      if (identity == null || entries.containsKey(identity)) {
        return entries.get(identity);
      }
      FollowedFile file = new FollowedFile(path);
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

  private static @Nullable Object identityOf(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return attributes.isRegularFile()
        ? Objects.requireNonNullElse(attributes.fileKey(), path)
        : null;
  }
}
