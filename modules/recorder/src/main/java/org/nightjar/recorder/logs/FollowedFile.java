package org.nightjar.recorder.logs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Reads the lines appended to one open file, under whatever name it has by now.
 *
 * <p>A file may be truncated and grow past its old size between two looks. So each read starts a
 * little early, and checks that those bytes are still the same.
 */
final class FollowedFile implements Closeable {
  /** Takes whole lines, or a piece of a line longer than {@link #MAX_HELD_BYTES}. */
  interface Lines {
    void append(byte[] bytes, int length) throws IOException;

    /** Without room, the rest waits in the file. */
    boolean hasRoom();
  }

  private static final int MAX_HELD_BYTES = 1 << 20;
  private static final int FINGERPRINT_BYTES = 1024;
  private static final int LOOK_BACK_BYTES = 64 << 10;
  private static final byte[] NOTHING = {};

  private final Path origin;
  private FileChannel channel;
  private long position;
  private byte[] head = NOTHING;
  private byte[] tail = NOTHING;
  private byte[] held = NOTHING;
  private boolean midLine;
  private boolean skippingHole;

  FollowedFile(Path origin, FileChannel channel) {
    this.origin = origin;
    this.channel = channel;
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  /** Goes on after {@link #close}, with the same file opened anew. */
  void reopen(FileChannel opened) {
    channel = opened;
  }

  /** The name it was found under. */
  Path origin() {
    return origin;
  }

  long position() {
    return position;
  }

  /** Skips the lines that are complete. One that is being written is kept whole. */
  void skipToEnd() throws IOException {
    long size = channel.size();
    long from = Math.max(0, size - LOOK_BACK_BYTES);
    byte[] last = read(from, (int) (size - from));
    position = from + lineEnd(last);
    from = Math.max(0, position - FINGERPRINT_BYTES);
    tail = read(from, (int) (position - from));
    head = read(0, (int) Math.min(position, FINGERPRINT_BYTES));
  }

  /** Skips everything, as in a copy whose lines were recorded from the original. */
  void skipAll() throws IOException {
    position = channel.size();
    head = NOTHING;
    long from = Math.max(0, position - FINGERPRINT_BYTES);
    tail = read(from, (int) (position - from));
  }

  /**
   * Passes on the lines that are new.
   *
   * @param scratch a buffer to read into
   * @return false if the file was truncated, in which case {@link #restart} must follow
   */
  boolean poll(byte[] scratch, Lines lines) throws IOException {
    if (!isOpen()) {
      return true;
    }
    if (!copy(channel, scratch, lines)) {
      return false;
    }
    if (head.length < Math.min(position, FINGERPRINT_BYTES)) {
      byte[] longer = read(0, (int) Math.min(position, FINGERPRINT_BYTES));
      if (longer.length > head.length && sameStart(longer, head)) {
        head = longer;
      }
    }
    return true;
  }

  /** Whether rotation might give this file that name, as app.log.1 or app.1.log for app.log. */
  boolean isNamedLike(Path other) {
    String stem = origin.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    return !other.equals(origin) && other.getFileName().toString().startsWith(stem);
  }

  /** Whether the other file has a rotated name and begins as this one did when last read. */
  boolean mayBeCopiedTo(FollowedFile other) throws IOException {
    if (head.length == 0 || !other.isOpen() || !isNamedLike(other.origin)) {
      return false;
    }
    byte[] start = other.read(0, head.length);
    return start.length > 0 && sameStart(start, head);
  }

  /**
   * After a truncation, takes the lines that were not yet read from a copy made before it. Returns
   * false if the file is no such copy.
   */
  boolean recoverFrom(FollowedFile copy, byte[] scratch, Lines lines) throws IOException {
    return mayBeCopiedTo(copy)
        && (copy.channel.size() < position || copy(copy.channel, scratch, lines));
  }

  void restart(Lines lines) throws IOException {
    endLine(lines);
    position = 0;
    head = NOTHING;
    tail = NOTHING;
    // A writer that does not append goes on at its old offset, and the gap reads as zeros.
    skippingHole = true;
  }

  /** Passes on a last line that has no line end, and gives it one. */
  void endLine(Lines lines) throws IOException {
    if (held.length > 0 || midLine) {
      accept(new byte[] {'\n'}, 0, 1, lines);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private boolean copy(FileChannel from, byte[] bytes, Lines lines) throws IOException {
    // Only up to the present size, so that a fast writer cannot starve the other files.
    long size = from.size();
    do {
      int known = tail.length;
      int count = Math.max(0, from.read(ByteBuffer.wrap(bytes), position - known));
      if (count < known || !Arrays.equals(bytes, 0, known, tail, 0, known)) {
        return false;
      }
      if (count == known) {
        break;
      }
      accept(bytes, skipHole(bytes, known, count), count, lines);
      position += count - known;
      tail = Arrays.copyOfRange(bytes, Math.max(0, count - FINGERPRINT_BYTES), count);
    } while (position < size && lines.hasRoom());
    return true;
  }

  private int skipHole(byte[] bytes, int from, int to) {
    int start = from;
    while (skippingHole && start < to && bytes[start] == 0) {
      start++;
    }
    skippingHole &= start == to;
    return start;
  }

  private void accept(byte[] bytes, int from, int to, Lines lines) throws IOException {
    byte[] joined = Arrays.copyOf(held, held.length + to - from);
    System.arraycopy(bytes, from, joined, held.length, to - from);
    int end = lineEnd(joined);
    if (end == 0 && joined.length >= MAX_HELD_BYTES) {
      end = joined.length;
    }
    if (end > 0) {
      lines.append(joined, end);
      midLine = joined[end - 1] != '\n';
    }
    held = Arrays.copyOfRange(joined, end, joined.length);
  }

  /** The index after the last line end, or 0. */
  private static int lineEnd(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  private static boolean sameStart(byte[] one, byte[] other) {
    int length = Math.min(one.length, other.length);
    return Arrays.equals(one, 0, length, other, 0, length);
  }

  private byte[] read(long from, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    channel.read(buffer, from);
    return Arrays.copyOf(buffer.array(), buffer.position());
  }
}
