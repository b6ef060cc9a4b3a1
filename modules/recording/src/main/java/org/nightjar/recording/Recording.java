package org.nightjar.recording;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;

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

  private static final int PCAP_HEADER_BYTES = 24;

  private final Path folder;
  private final Manifest manifest;

  private Recording(Path folder, Manifest manifest) {
    this.folder = folder;
    this.manifest = manifest;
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

  public Manifest manifest() {
    return manifest;
  }

  public State state() throws IOException {
    Path finished = folder.resolve(Layout.FINISHED);
    if (!Files.exists(finished) && RunLock.isHeld(folder.resolve(Layout.LOCK))) {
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

  /** The pcap files of all captures, in the order they were begun. Each has its file header. */
  public List<Path> packetSegments() throws IOException {
    List<Path> segments = new ArrayList<>();
    for (Layout.Numbered segment :
        Layout.list(folder.resolve(Layout.PACKETS), Layout.PACKET_SEGMENT)) {
      if (segment.path().toFile().length() >= PCAP_HEADER_BYTES) {
        segments.add(segment.path());
      }
    }
    return segments;
  }

  /** The logs, in the order they first had a line. */
  public List<RecordedLog> logs() throws IOException {
    List<RecordedLog> logs = new ArrayList<>();
    for (Layout.Numbered log : Layout.list(folder.resolve(Layout.LOGS), Layout.LOG_FOLDER)) {
      // The origin is written before the arrivals are created.
      if (Files.exists(log.path().resolve(Layout.ARRIVALS))) {
        logs.add(RecordedLog.open(this, (int) log.number(), log.path()));
      }
    }
    return logs;
  }

  /** A new reader, placed before the first sample. */
  public ThreadReader threadReader() {
    return new ThreadReader(this);
  }

  /** A new reader, placed before the first event. */
  public MessageReader<Event> eventReader() {
    return new MessageReader<>(this, folder.resolve(Layout.EVENTS), Event.parser());
  }
}
