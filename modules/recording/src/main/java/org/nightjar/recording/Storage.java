package org.nightjar.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.recording.StoredSegment.Tracks;

/**
 * The way of every byte into a recording: within the cap, only while the disk has room, and noted
 * for syncing. Safe across threads.
 */
public final class Storage {
  private static final long FAST_BYTES_PER_MILLI = 250_000;
  private static final int SEGMENTS_IN_CAP = 32;
  private static final long LEAST_SEGMENT_BYTES = 32 << 10;
  private static final long MOST_SEGMENT_BYTES = 16 << 20;

  /** Holds the largest packet there can be. */
  private static final long LEAST_PACKET_SEGMENT_BYTES = 320 << 10;

  private static final long MOST_PACKET_SEGMENT_BYTES = 64 << 20;

  private final CreatedFiles files;
  private final long maxBytes;
  private final LongSupplier epochNs;
  private final Budget budget;
  private final DiskRoom disk;
  private long closedPacketBytes;

  Storage(CreatedFiles files, long maxBytes, LongSupplier freeBytes, LongSupplier epochNs) {
    this.files = files;
    this.maxBytes = maxBytes;
    this.epochNs = epochNs;
    disk = new DiskRoom(freeBytes);
    budget =
        new Budget(
            maxBytes,
            new Budget.Disposal() {
              @Override
              public void close(StoredSegment segment) throws IOException {
                Storage.this.close(segment);
              }

              @Override
              public void delete(StoredSegment segment) {
                segment.files.forEach(files::deleteWhenFree);
              }
            });
  }

  /** The size that a packet segment must never pass. */
  public long packetSegmentBytes() {
    return Math.min(
        MOST_PACKET_SEGMENT_BYTES,
        Math.max(LEAST_PACKET_SEGMENT_BYTES, maxBytes / SEGMENTS_IN_CAP * 2));
  }

  /** The size at which any other segment is complete. */
  long segmentBytes() {
    return Math.min(MOST_SEGMENT_BYTES, Math.max(LEAST_SEGMENT_BYTES, maxBytes / SEGMENTS_IN_CAP));
  }

  /** Has the segments around this moment given up last of their kind. */
  public synchronized void keepAround(long hotEpochNs) {
    budget.order.addHotMoment(hotEpochNs);
  }

  /** False while the disk is too full for it. What is written meanwhile is left out. */
  public synchronized boolean hasRoomFor(Content content) {
    return disk.has(content);
  }

  /** Whether a full disk explains that a write has just failed. If so, all writing pauses. */
  public synchronized boolean isDiskFull() {
    return disk.explainsFailure();
  }

  /**
   * Looks at the disk and frees room ahead of need. Call it every second.
   *
   * @param awaitTracks whether somebody works on {@link #nextToSummarize}
   * @return what was given up since the last call
   */
  public synchronized List<GivenUp> tidy(boolean awaitTracks) throws IOException {
    disk.look();
    budget.makeHeadroom(awaitTracks);
    return budget.takeGivenUp();
  }

  /** How often {@link #nextToSummarize} must be asked to stay ahead of a fast source. */
  public Duration summarizingPeriod() {
    return Duration.ofMillis(Math.max(100, Budget.lead(maxBytes) / FAST_BYTES_PER_MILLI));
  }

  /** A complete segment that may soon go, or null. {@link RecordingWriter#endSummary} follows. */
  public synchronized @Nullable StoredSegment nextToSummarize() throws IOException {
    StoredSegment next = budget.nextToSummarize(epochNs.getAsLong());
    if (next != null) {
      next.tracks = Tracks.UNDER_WAY;
    }
    return next;
  }

  synchronized void endSummary(StoredSegment segment, boolean stored) {
    segment.tracks = stored ? Tracks.STORED : Tracks.MISSING;
  }

  /** Puts what was written onto the disk itself, for at most about this long. */
  public void sync(Duration patience) throws IOException {
    synchronized (this) {
      budget.order.open(Content.PACKETS).forEach(segment -> files.unsynced.add(segment.path()));
    }
    files.unsynced.sync(patience);
  }

  public synchronized FolderUsage usage() {
    Map<Content, Long> held = new EnumMap<>(Content.class);
    for (Content content : Content.values()) {
      held.put(content, budget.held(content));
    }
    long claimed = 0;
    long written = 0;
    for (StoredSegment segment : budget.order.open(Content.PACKETS)) {
      claimed += segment.bytes;
      written += segment.path().toFile().length();
    }
    held.merge(Content.PACKETS, written - claimed, Long::sum);
    return new FolderUsage(
        budget.used() + written - claimed, held, maxBytes, closedPacketBytes + written);
  }

  /** Creates a segment's files. If the disk has no room, it is closed from the start. */
  synchronized StoredSegment begin(Content content, Path... paths) throws IOException {
    StoredSegment segment = new StoredSegment(content, List.of(paths), epochNs.getAsLong());
    segment.open = disk.has(content);
    if (segment.open) {
      budget.order.addOpen(segment);
      try {
        // The data comes last, so that whoever finds it also finds what describes it.
        for (int i = paths.length - 1; i >= 0; i--) {
          segment.channels.add(0, files.create(paths[i]));
        }
      } catch (IOException e) {
        closeAfter(e, segment);
      }
    }
    return segment;
  }

  /** Creates an empty file that another library fills with up to {@link #packetSegmentBytes}. */
  synchronized StoredSegment beginPackets(Path path) throws IOException {
    StoredSegment segment = begin(Content.PACKETS, path);
    if (!segment.open || !budget.claim(segment, packetSegmentBytes())) {
      close(segment);
      throw new IOException("There is no room for more packets.");
    }
    segment.channels.remove(0).close();
    return segment;
  }

  /** Whether it still takes bytes and is not yet complete. */
  synchronized boolean wantsMore(StoredSegment segment, long completeAt) {
    return segment.open && segment.bytes < completeAt;
  }

  /**
   * Adds to one of a segment's files, all or nothing. Without room it closes the segment and
   * returns false.
   */
  synchronized boolean append(StoredSegment segment, int file, ByteBuffer bytes)
      throws IOException {
    int length = bytes.remaining();
    if (!segment.open || !disk.has(segment.content)) {
      close(segment);
      return false;
    }
    if (!budget.claim(segment, length)) {
      budget.noteRefused(segment.content, length, epochNs.getAsLong());
      close(segment);
      return false;
    }
    try {
      write(segment.files.get(file), segment.channels.get(file), bytes);
      segment.lastEpochNs = epochNs.getAsLong();
      return true;
    } catch (IOException e) {
      budget.adjust(segment, -length);
      closeAfter(e, segment);
      return false;
    }
  }

  /** Adds to a file that is never given up, all or nothing. */
  synchronized void appendForGood(Path path, FileChannel channel, byte[] bytes) throws IOException {
    if (!budget.claim(null, bytes.length)) {
      throw new IOException("--max-size leaves no room");
    }
    try {
      write(path, channel, ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      budget.adjust(null, -bytes.length);
      throw e;
    }
  }

  /** Makes a file that is never given up, or leaves none. */
  synchronized void createForGood(Path path, byte[] bytes) throws IOException {
    FileChannel channel = files.create(path);
    try (channel) {
      appendForGood(path, channel, bytes);
    } catch (IOException e) {
      files.delete(path);
      throw e;
    }
  }

  /** As {@link #createForGood}, for a file that is worth no data: without room there is none. */
  synchronized void createIfRoom(Path path, byte[] bytes) throws IOException {
    try {
      if (bytes.length <= maxBytes - budget.used()) {
        createForGood(path, bytes);
      }
    } catch (IOException e) {
      if (!isDiskFull()) {
        throw e;
      }
    }
  }

  /** Undoes {@link #createForGood}, if that is still to do. */
  synchronized void delete(Path path) throws IOException {
    long length = path.toFile().length();
    files.delete(path);
    budget.adjust(null, -length);
  }

  synchronized void close(StoredSegment segment) throws IOException {
    if (!segment.open) {
      return;
    }
    segment.open = false;
    budget.order.markClosed(segment);
    if (segment.content == Content.PACKETS) {
      budget.adjust(segment, segment.path().toFile().length() - segment.bytes);
      closedPacketBytes += segment.bytes;
      segment.lastEpochNs = epochNs.getAsLong();
      files.unsynced.add(segment.path());
    }
    for (FileChannel channel : segment.channels) {
      channel.close();
    }
    segment.channels.clear();
  }

  private void closeAfter(IOException failure, StoredSegment segment) throws IOException {
    close(segment);
    if (!disk.explainsFailure()) {
      throw failure;
    }
  }

  private void write(Path path, FileChannel channel, ByteBuffer bytes) throws IOException {
    int start = bytes.position();
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (IOException e) {
      channel.truncate(channel.position() - (bytes.position() - start));
      throw e;
    }
    files.unsynced.add(path);
  }
}
