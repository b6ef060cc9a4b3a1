package org.nightjar.recording;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.nightjar.proto.recording.Arrival;
import org.nightjar.proto.recording.LogOrigin;

/** One followed log: a single stream of its original bytes, across rotations. */
public final class RecordedLog {
  /** A file that holds the stream from {@code startOffset} on. It starts at the start of a line. */
  public record Segment(long startOffset, Path path) {}

  private final Recording recording;
  private final int id;
  private final Path folder;
  private final String origin;

  private RecordedLog(Recording recording, int id, Path folder, String origin) {
    this.recording = recording;
    this.id = id;
    this.folder = folder;
    this.origin = origin;
  }

  static RecordedLog open(Recording recording, int id, Path folder) throws IOException {
    List<LogOrigin> found = new ArrayList<>();
    new BlockReader<>(folder.resolve(Layout.ORIGIN), LogOrigin.parser(), 0)
        .read(false, found::add, warning -> {});
    String origin = found.isEmpty() ? "log " + id + " (name lost)" : found.get(0).getName();
    return new RecordedLog(recording, id, folder, origin);
  }

  /** Never changes, and is unique within the recording. */
  public int id() {
    return id;
  }

  /** Where the lines came from: the file's path on the recorded machine. */
  public String origin() {
    return origin;
  }

  /** The segments that exist now, in order. Only the last one grows. */
  public List<Segment> segments() throws IOException {
    return Layout.list(folder, Layout.LOG_SEGMENT).stream()
        .map(file -> new Segment(file.number(), file.path()))
        .toList();
  }

  /**
   * A new reader of arrival times, by rising offset. An arrival is written before its bytes, so
   * reading the bytes first finds an arrival for each of them.
   */
  public MessageReader<Arrival> arrivalReader() {
    return new MessageReader<>(recording, folder.resolve(Layout.ARRIVALS), Arrival.parser());
  }
}
