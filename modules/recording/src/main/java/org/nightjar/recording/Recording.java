package org.nightjar.recording;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.proto.recording.Sample;
import org.nightjar.proto.recording.Summary;
import org.nightjar.recording.common.FileErrors;

/**
 * A recording folder, which may still be growing. Lists show what exists at the time of the call.
 * Holds no file open and is safe across threads.
 */
public final class Recording {
  /** Whether more data can come. Ask before reading, so that nothing falls between the two. */
  public enum State {
    RUNNING,
    FINISHED,
    /** The recorder died, or this is a copy taken while it ran. */
    CRASHED
  }

  private final Path folder;
  private final Manifest manifest;
  private final @Nullable String manifestDamage;
  private final PacketSegments packetSegments;

  private Recording(Path folder, ManifestFile.Read read) {
    this.folder = folder;
    this.manifest = read.manifest();
    this.manifestDamage = read.damage();
    this.packetSegments = new PacketSegments(folder.resolve(Layout.PACKETS));
  }

  /**
   * Whether the path is a recording folder of any format version. Recordings are private, so a
   * folder that may not be read counts as one, and {@link #open} tells why it fails.
   */
  public static boolean isRecording(Path path) {
    return ManifestFile.isIn(path);
  }

  /**
   * Opens a folder.
   *
   * @throws IOException with one sentence for the user
   */
  public static Recording open(Path folder) throws IOException {
    return new Recording(folder, ManifestFile.read(folder));
  }

  public Path folder() {
    return folder;
  }

  /** Whether the recorder is at work, which after the end it may still be on the report. */
  public boolean isLocked() throws IOException {
    return RunLock.isHeld(folder.resolve(Layout.LOCK));
  }

  public Manifest manifest() {
    return manifest;
  }

  public State state() throws IOException {
    Path finished = folder.resolve(Layout.FINISHED);
    if (!Files.exists(finished) && isLocked()) {
      return State.RUNNING;
    }
    // Looked at again, since the recorder may have finished between the two questions above.
    return Files.exists(finished) ? State.FINISHED : State.CRASHED;
  }

  /** Asks the recorder, if it runs, to end in good order. Returns without waiting. */
  public void requestStop() throws IOException {
    if (state() != State.RUNNING) {
      return;
    }
    try {
      Files.createFile(folder.resolve(Layout.STOP));
    } catch (FileAlreadyExistsException e) {
      // Someone asked already.
    } catch (IOException e) {
      throw new IOException("Cannot ask " + folder + " to stop: " + FileErrors.reason(e) + ".", e);
    }
  }

  /** The place in the manifest of the capture that wrote one of {@link #packetSegments}. */
  public static int captureOf(Path segment) {
    return Integer.parseInt(
        Layout.PACKET_SEGMENT.matcher(String.valueOf(segment.getFileName())).replaceFirst("$2"));
  }

  /** The running number of one of {@link #packetSegments}. */
  public static long numberOf(Path segment) {
    return Long.parseLong(
        Layout.PACKET_SEGMENT.matcher(String.valueOf(segment.getFileName())).replaceFirst("$1"));
  }

  /** Empty while one of {@link #packetSegments} has no packet, and once it is gone. */
  public static OptionalLong firstPacketTime(Path segment) {
    try (InputStream in = Files.newInputStream(segment)) {
      ByteBuffer start = ByteBuffer.wrap(in.readNBytes(PacketSegments.HEADER_BYTES + Long.BYTES));
      if (start.limit() < PacketSegments.HEADER_BYTES + Long.BYTES) {
        return OptionalLong.empty();
      }
      start.order(
          start.getInt(0) == PacketSegments.MAGIC ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      long seconds = Integer.toUnsignedLong(start.getInt(PacketSegments.HEADER_BYTES));
      return OptionalLong.of(
          TimeUnit.SECONDS.toNanos(seconds)
              + start.getInt(PacketSegments.HEADER_BYTES + Integer.BYTES));
    } catch (IOException e) {
      return OptionalLong.empty();
    }
  }

  /** What a {@link Summary} calls a segment: its path within the folder, with forward slashes. */
  public static String nameOf(Path folder, Path segment) {
    return folder.relativize(segment).toString().replace(File.separatorChar, '/');
  }

  /** The pcap files of all captures, in the order they were begun. Each has its file header. */
  public List<Path> packetSegments() throws IOException {
    return packetSegments.list(toldByInspect -> {});
  }

  /** The logs, in the order they first had a line. */
  public List<RecordedLog> logs() throws IOException {
    return logs(id -> true);
  }

  /** As {@link #logs()}, at the cost of only those with certain ids. */
  public List<RecordedLog> logs(IntPredicate wanted) throws IOException {
    List<RecordedLog> logs = new ArrayList<>();
    for (Layout.Numbered log : Layout.list(folder.resolve(Layout.LOGS), Layout.LOG_FOLDER)) {
      if (wanted.test((int) log.number()) && RecordedLog.isBegun(log.path())) {
        logs.add(RecordedLog.open(this, (int) log.number(), log.path()));
      }
    }
    return logs;
  }

  /** The log that has or had this segment. */
  public RecordedLog logOf(Path segment) throws IOException {
    Path own = Objects.requireNonNull(segment.getParent());
    return RecordedLog.open(this, Integer.parseInt(String.valueOf(own.getFileName())), own);
  }

  /** A new reader, placed before the first sample. */
  public ThreadReader threadReader() {
    return new ThreadReader(this);
  }

  /** A new reader, placed before the first event. */
  public MessageReader<Event> eventReader() {
    List<Layout.Numbered> only = List.of(new Layout.Numbered(0, folder.resolve(Layout.EVENTS)));
    return new MessageReader<>(this, () -> only, Event.parser());
  }

  /**
   * Warns of the damage that no reader meets: to the manifest and, once nothing is being written,
   * to the logs' names, the captures' headers and the files' lengths.
   */
  public void inspect(Consumer<String> warnings) throws IOException {
    if (manifestDamage != null) {
      warnings.accept(manifestDamage);
    }
    State state = state();
    if (state == State.RUNNING) {
      return;
    }
    for (Layout.Numbered log : Layout.list(folder.resolve(Layout.LOGS), Layout.LOG_FOLDER)) {
      if (RecordedLog.isBegun(log.path()) && RecordedLog.originIn(log.path()).isEmpty()) {
        warnings.accept(
            log.path().resolve(Layout.ORIGIN) + " is damaged, so the log's name is lost.");
      }
    }
    packetSegments.list(warnings);
    if (state == State.FINISHED) {
      LengthsFile.check(folder, warnings);
    }
  }

  /** Reads all thread samples, summaries and arrival times, only to warn of damage in them. */
  public void checkBlocks(Consumer<String> warnings) throws IOException {
    new MessageReader<>(
            this,
            () -> Layout.list(folder.resolve(Layout.THREADS), Layout.THREAD_SEGMENT),
            Sample.parser())
        .read(sample -> {}, warnings);
    summaryReader().read(summary -> {}, warnings);
    for (RecordedLog log : logs()) {
      log.arrivalReader().read(arrival -> {}, warnings);
    }
  }

  /** A new reader, placed before the first summary. */
  public MessageReader<Summary> summaryReader() {
    return new MessageReader<>(
        this,
        () -> Layout.list(folder.resolve(Layout.SUMMARIES), Layout.SUMMARY_SEGMENT),
        Summary.parser());
  }

  /** The size of all its files. */
  public long bytes() {
    return FolderUsage.sizeOf(folder.toFile());
  }

  /** {@code events} are all of its own. */
  public FolderUsage usage(List<Event> events) {
    long givenUp =
        events.stream()
            .filter(event -> event.getKind() == Event.Kind.DATA_GIVEN_UP)
            .filter(event -> event.getSubject().equals(Layout.PACKETS))
            .mapToLong(Event::getCount)
            .sum();
    return FolderUsage.of(folder, maxBytes(manifest), givenUp);
  }

  static long maxBytes(Manifest manifest) {
    return manifest.getMaxBytes() > 0 ? manifest.getMaxBytes() : FolderUsage.NO_CAP;
  }
}
