package org.nightjar.recording;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.proto.recording.Summary;
import org.nightjar.recording.common.FileErrors;

/** Makes a recording folder and hands out the writers of its parts. Safe across threads. */
public final class RecordingWriter {
  /** Deleted when the disk is full, to make room for saying so. */
  private static final int SPARE_BYTES = 32 << 10;

  private static final Duration LAST_SYNC_PATIENCE = Duration.ofHours(1);

  private final Path folder;
  private final CreatedFiles files;
  private final Storage storage;
  private final RunLock lock;
  private final FileChannel events;
  private final long mostEventBytes;
  private final BlockSegments summaries;
  private final Map<Integer, StoredSegment> openPackets = new HashMap<>();
  private int packetSegments;
  private int logs;

  private RecordingWriter(Path folder, CreatedFiles files, Manifest manifest) throws IOException {
    this.folder = folder;
    this.files = files;
    // The lock comes first, so that whoever finds a manifest gets the right state.
    files.create(folder.resolve(Layout.LOCK)).close();
    lock = RunLock.acquire(folder.resolve(Layout.LOCK));
    long maxBytes = Recording.maxBytes(manifest);
    mostEventBytes = maxBytes / 8;
    storage =
        new Storage(
            files,
            maxBytes,
            this::freeBytes,
            () -> TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()));
    summaries =
        new BlockSegments(
            storage,
            Content.SUMMARIES,
            number -> folder.resolve(Layout.SUMMARIES).resolve(Layout.summarySegment(number)));
    try {
      storage.createForGood(folder.resolve(Layout.MANIFEST), ManifestFile.bytes(manifest));
      storage.createForGood(folder.resolve(Layout.SPARE), new byte[SPARE_BYTES]);
      events = files.create(folder.resolve(Layout.EVENTS));
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * Starts a recording in a folder that is new or empty.
   *
   * @throws IOException with one sentence for the user; nothing is left behind
   */
  public static RecordingWriter create(Path folder, Manifest manifest, Disk disk)
      throws IOException {
    CreatedFiles files = new CreatedFiles(disk);
    try {
      if (isFree(folder)) {
        return new RecordingWriter(folder.toAbsolutePath(), files, manifest);
      }
    } catch (IOException e) {
      files.deleteAll();
      throw new IOException("Cannot create " + folder + ": " + FileErrors.reason(e) + ".", e);
    }
    throw new IOException(
        folder + " already exists, and a recording never overwrites anything; choose a new name.");
  }

  private static boolean isFree(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return !Files.exists(folder);
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      return !entries.iterator().hasNext();
    }
  }

  public Path folder() {
    return folder;
  }

  /**
   * The writer of thread samples. Call once.
   *
   * @param tickNs the step in which the system counts user and kernel time
   */
  public ThreadWriter newThreadWriter(long tickNs) {
    return new ThreadWriter(storage, folder.resolve(Layout.THREADS), tickNs);
  }

  public Storage storage() {
    return storage;
  }

  /** What the folder's disk has left; endless if its file system does not tell. */
  public long freeBytes() {
    long free = folder.toFile().getUsableSpace();
    return free == 0 && folder.toFile().getTotalSpace() == 0 ? Long.MAX_VALUE : free;
  }

  public synchronized LogWriter newLog(String origin) throws IOException {
    return new LogWriter(
        storage, folder.resolve(Layout.LOGS).resolve(Integer.toString(++logs)), origin);
  }

  /**
   * Creates an empty file for the next pcap segment of one of the manifest's captures, whose last
   * one must be complete. It may grow to {@link Storage#packetSegmentBytes}.
   */
  public synchronized Path newPacketSegment(int capture) throws IOException {
    endPacketSegment(capture);
    Path file =
        folder.resolve(Layout.PACKETS).resolve(Layout.packetSegment(++packetSegments, capture));
    openPackets.put(capture, storage.beginPackets(file));
    return file;
  }

  /** Says that a capture writes no more to its last segment. */
  public synchronized void endPacketSegment(int capture) throws IOException {
    StoredSegment last = openPackets.remove(capture);
    if (last != null) {
      storage.close(last);
    }
  }

  /** All packet segments begun after this call have a higher number. */
  public synchronized int lastPacketSegment() {
    return packetSegments;
  }

  /**
   * Stores the tracks of a segment from {@link Storage#nextToSummarize}; null if there are none.
   */
  public synchronized void endSummary(StoredSegment segment, @Nullable Summary summary)
      throws IOException {
    boolean stored = false;
    try {
      if (summary != null) {
        if (summaries.isSpent()) {
          summaries.beginNext();
        }
        stored = summaries.write(summary);
      }
    } finally {
      storage.endSummary(segment, stored);
    }
  }

  public synchronized void addEvent(Event event) throws IOException {
    if (events.position() > mostEventBytes && event.getKind() != Event.Kind.STOPPED) {
      throw new IOException("they have filled an eighth of --max-size");
    }
    Path file = folder.resolve(Layout.EVENTS);
    try {
      storage.appendForGood(file, events, Blocks.frame(event));
    } catch (IOException e) {
      if (!storage.isDiskFull()) {
        throw e;
      }
      storage.delete(folder.resolve(Layout.SPARE));
      storage.appendForGood(file, events, Blocks.frame(event));
    }
  }

  public boolean isStopRequested() {
    return Files.exists(folder.resolve(Layout.STOP));
  }

  /** {@link #markFinished} and {@link #unlock}. */
  public void finish() throws IOException {
    try {
      markFinished();
    } finally {
      unlock();
    }
  }

  /** Tells readers that the recorder does nothing more in the folder. */
  public void unlock() throws IOException {
    lock.close();
  }

  /** Marks the recording as whole. The writers of its parts must be closed first. */
  public synchronized void markFinished() throws IOException {
    try (events) {
      summaries.close();
      storage.delete(folder.resolve(Layout.SPARE));
      try {
        storage.createIfRoom(folder.resolve(Layout.LENGTHS), LengthsFile.bytes(folder));
        storage.sync(LAST_SYNC_PATIENCE);
      } finally {
        files.create(folder.resolve(Layout.FINISHED)).close();
        files.delete(folder.resolve(Layout.STOP));
      }
      storage.sync(LAST_SYNC_PATIENCE);
    }
  }

  /** Removes every trace of a recording that failed to start. */
  public synchronized void discard() throws IOException {
    events.close();
    lock.close();
    files.deleteAll();
  }
}
