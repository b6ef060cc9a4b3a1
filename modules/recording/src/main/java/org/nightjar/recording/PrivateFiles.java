package org.nightjar.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Creates files and folders that only their owner can read, and never replaces one. */
final class PrivateFiles {
  private final @Nullable Owner owner;
  private final Deque<Path> created = new ArrayDeque<>();

  PrivateFiles(@Nullable Owner owner) {
    this.owner = owner;
  }

  /** Also creates the folders above it. The stream does not buffer. */
  synchronized OutputStream create(Path file) throws IOException {
    createFolder(file.getParent());
    FileChannel channel =
        FileChannel.open(file, Set.of(CREATE_NEW, WRITE), mode(file, "rw-------"));
    try {
      adopt(file);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
    return Channels.newOutputStream(channel);
  }

  /** Deletes all that was created here, and nothing else. */
  synchronized void deleteAll() throws IOException {
    while (!created.isEmpty()) {
      Files.deleteIfExists(created.pop());
    }
  }

  private void createFolder(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      createFolder(folder.getParent());
      adopt(Files.createDirectory(folder, mode(folder, "rwx------")));
    }
  }

  private void adopt(Path path) throws IOException {
    created.push(path);
    if (owner != null) {
      Files.setAttribute(path, "unix:gid", owner.gid(), NOFOLLOW_LINKS);
      Files.setAttribute(path, "unix:uid", owner.uid(), NOFOLLOW_LINKS);
    }
  }

  private static FileAttribute<?>[] mode(Path path, String permissions) {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return new FileAttribute<?>[0];
    }
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
    };
  }
}
