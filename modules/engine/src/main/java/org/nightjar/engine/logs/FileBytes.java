package org.nightjar.engine.logs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was when opened or last refreshed. It is kept open, so renaming or deleting it
 * changes nothing; a new file that takes its name is read as if it went on from it.
 */
final class FileBytes implements LogBytes {
  /**
   * The JDK copies through a native buffer as large as the read, which should stay in the cache.
   */
  private static final int LARGEST_READ = 128 << 10;

  private static final int FINGERPRINT_BYTES = 256;

  private record Part(FileChannel channel, long start, long size) {}

  private final Path path;
  private final List<FileChannel> opened = new ArrayList<>();
  private volatile List<Part> parts;

  // These tell whether the path still leads to the last part, and whether that was written anew.
  private @Nullable Object identity;
  private ByteBuffer fingerprint = ByteBuffer.allocate(0);

  FileBytes(Path path) throws IOException {
    this.path = path;
    this.parts = List.of(open(0));
  }

  private Part open(long start) throws IOException {
    identity = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    FileChannel channel = FileChannel.open(path);
    opened.add(channel);
    fingerprint = head(channel, FINGERPRINT_BYTES);
    return new Part(channel, start, channel.size());
  }

  private static ByteBuffer head(FileChannel channel, int length) throws IOException {
    ByteBuffer head = ByteBuffer.allocate(length);
    channel.read(head, 0);
    return head.flip();
  }

  @Override
  public int read(long position, byte[] into, int from, int length) throws IOException {
    for (Part part : parts) {
      long left = part.start + part.size - position;
      if (left > 0) {
        int wanted = (int) Math.min(Math.min(length, LARGEST_READ), left);
        int count = part.channel.read(ByteBuffer.wrap(into, from, wanted), position - part.start);
        if (count < 0) {
          throw LogBytes.shrunk();
        }
        return count;
      }
    }
    return 0;
  }

  @Override
  public long size() {
    List<Part> now = parts;
    return now.get(now.size() - 1).start + now.get(now.size() - 1).size;
  }

  @Override
  public boolean isGrowing() {
    return false;
  }

  @Override
  public boolean refresh(Consumer<String> news) throws IOException {
    List<Part> now = new ArrayList<>(parts);
    Part last = now.remove(now.size() - 1);
    long size = last.channel.size();
    boolean truncated =
        size < last.size || !head(last.channel, fingerprint.limit()).equals(fingerprint);
    fingerprint = head(last.channel, FINGERPRINT_BYTES);
    if (truncated) {
      news.accept("was truncated, so only what has been written since is shown");
      parts = List.of(new Part(last.channel, 0, size));
      return true;
    }
    now.add(new Part(last.channel, last.start, size));
    if (size == last.size && isReplaced()) {
      news.accept(
          "was rotated; the new file is read on, and its lines are numbered on from the old one's");
      now.add(open(last.start + size));
    }
    parts = List.copyOf(now);
    return false;
  }

  /** A new file counts only once it has bytes, since until then the old one may get more. */
  private boolean isReplaced() throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return file.size() > 0 && !Objects.equals(file.fileKey(), identity);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    for (FileChannel channel : opened) {
      channel.close();
    }
  }
}
