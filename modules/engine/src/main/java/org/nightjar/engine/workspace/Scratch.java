package org.nightjar.engine.workspace;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.TemporaryFolder;
import org.nightjar.engine.unpack.StreamedContent;

/**
 * A private temporary folder on a disk, made when first needed and removed on closing or at exit.
 * That of a process that was killed is removed by the next one that makes its own.
 */
final class Scratch implements AutoCloseable {
  private static final String PREFIX = "nightjar-scratch-";
  private static final String LOCK = "lock";

  /** Far longer than a process takes to lock its new folder. */
  private static final Duration GRACE = Duration.ofMinutes(1);

  private final Path usual;
  private final List<StreamedContent> writers = new ArrayList<>();
  private @Nullable Thread atExit;
  private @Nullable Path folder;
  private @Nullable FileChannel lock;
  private int files;
  private boolean closed;

  Scratch() {
    this(TemporaryFolder.USUAL);
  }

  Scratch(Path usual) {
    this.usual = usual;
  }

  synchronized Path newFile() {
    if (closed) {
      throw new CancellationException();
    }
    if (folder == null) {
      folder = create();
      atExit = new Thread(this::remove, "Nightjar scratch removal");
      Runtime.getRuntime().addShutdownHook(atExit);
    }
    return folder.resolve(Integer.toString(++files));
  }

  /** Closes {@code content} when the folder goes. */
  synchronized void own(StreamedContent content) {
    writers.add(content);
  }

  private Path create() {
    try {
      Path parent = TemporaryFolder.onDisk(usual);
      String ownPrefix = PREFIX + ProcessHandle.current().pid() + "-";
      Path made = Files.createTempDirectory(parent, ownPrefix);
      FileChannel channel =
          FileChannel.open(made.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      lock = channel;
      channel.lock();
      removeAbandoned(parent, ownPrefix, Files.getOwner(made));
      return made;
    } catch (IOException e) {
      throw InputException.writing("temporary files in " + usual, e);
    }
  }

  private static void removeAbandoned(Path parent, String ownPrefix, UserPrincipal user) {
    // Closing any descriptor of this process's own lock files would unlock them.
    File[] others =
        parent
            .toFile()
            .listFiles((in, name) -> name.startsWith(PREFIX) && !name.startsWith(ownPrefix));
    for (File other : Objects.requireNonNullElse(others, new File[0])) {
      if (isAbandoned(other.toPath(), user)) {
        FileUtils.deleteQuietly(other);
      }
    }
  }

  private static boolean isAbandoned(Path other, UserPrincipal user) {
    Path lockFile = other.resolve(LOCK);
    try {
      if (!Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(user)
          || Files.getLastModifiedTime(lockFile).toInstant().plus(GRACE).isAfter(Instant.now())) {
        return false;
      }
      try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.WRITE)) {
        return channel.tryLock() != null;
      }
    } catch (IOException e) {
      // Its owner is just making or removing it.
      return false;
    }
  }

  private synchronized void remove() {
    closed = true;
    if (folder != null) {
      // Windows may keep a folder for as long as a file in it is open.
      IOUtils.closeQuietly(lock);
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  @Override
  public void close() {
    List<StreamedContent> owned;
    Thread hook;
    synchronized (this) {
      owned = List.copyOf(writers);
      hook = atExit;
    }
    // Outside the lock, since they take theirs before they ask for a file.
    owned.forEach(StreamedContent::close);
    remove();
    try {
      if (hook != null) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    } catch (IllegalStateException e) {
      // The process is already exiting, and the hook finds nothing left to do.
    }
  }
}
