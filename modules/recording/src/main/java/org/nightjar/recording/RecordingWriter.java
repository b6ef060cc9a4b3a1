package org.nightjar.recording;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;

/** Makes a recording folder and hands out the writers of its parts. Safe across threads. */
public final class RecordingWriter {
  private final Path folder;
  private final PrivateFiles files;
  private final RunLock lock;
  private final OutputStream events;
  private int packetSegments;
  private int logs;

  private RecordingWriter(Path folder, PrivateFiles files, Manifest manifest) throws IOException {
    this.folder = folder;
    this.files = files;
    // The lock comes first, so that whoever finds a manifest gets the right state.
    files.create(folder.resolve(Layout.LOCK)).close();
    lock = RunLock.acquire(folder.resolve(Layout.LOCK));
    try (OutputStream out = files.create(folder.resolve(Layout.MANIFEST))) {
      out.write(ManifestFile.bytes(manifest));
      events = files.create(folder.resolve(Layout.EVENTS));
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * Starts a recording in a folder that is new or empty.
   *
   * @param owner who gets the files, or null for the user of this process
   * @throws IOException with one sentence for the user; nothing is left behind
   */
  public static RecordingWriter create(Path folder, Manifest manifest, @Nullable Owner owner)
      throws IOException {
    PrivateFiles files = new PrivateFiles(owner);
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
    return new ThreadWriter(files, folder.resolve(Layout.THREADS), tickNs);
  }

  public synchronized LogWriter newLog(String origin) throws IOException {
    return new LogWriter(
        files, folder.resolve(Layout.LOGS).resolve(Integer.toString(++logs)), origin);
  }

  /** Creates an empty file for the next pcap segment of one of the manifest's captures. */
  public synchronized Path newPacketSegment(int capture) throws IOException {
    Path file =
        folder.resolve(Layout.PACKETS).resolve(Layout.packetSegment(++packetSegments, capture));
    files.create(file).close();
    return file;
  }

  public synchronized void addEvent(Event event) throws IOException {
    events.write(Blocks.frame(event));
  }

  public boolean isStopRequested() {
    return Files.exists(folder.resolve(Layout.STOP));
  }

  /** Marks the recording as whole. The writers of its parts must be closed first. */
  public synchronized void finish() throws IOException {
    try (lock;
        events) {
      files.create(folder.resolve(Layout.FINISHED)).close();
      Files.deleteIfExists(folder.resolve(Layout.STOP));
    }
  }

  /** Removes every trace of a recording that failed to start. */
  public synchronized void discard() throws IOException {
    events.close();
    lock.close();
    files.deleteAll();
  }
}
