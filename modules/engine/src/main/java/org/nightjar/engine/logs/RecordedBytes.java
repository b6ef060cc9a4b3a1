package org.nightjar.engine.logs;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.nightjar.recording.RecordedLog;
import org.nightjar.recording.Recording;

/** The segments of a recorded log, end to end. */
final class RecordedBytes implements LogBytes {
  private final Recording recording;
  private final RecordedLog log;
  private volatile List<RecordedLog.Segment> segments;

  RecordedBytes(Recording recording, RecordedLog log) throws IOException {
    this.recording = recording;
    this.log = log;
    this.segments = log.segments();
  }

  @Override
  public int read(long position, byte[] into, int from, int length) throws IOException {
    int count = readKnown(position, into, from, length);
    if (count > 0) {
      return count;
    }
    if (position >= size()) {
      return 0;
    }
    count = readKnown(position, into, from, length);
    if (count == 0) {
      throw new IOException(
          "a segment is missing or cut short at byte " + position + " of the log");
    }
    return count;
  }

  private int readKnown(long position, byte[] into, int from, int length) throws IOException {
    List<RecordedLog.Segment> known = segments;
    for (int i = known.size() - 1; i >= 0; i--) {
      RecordedLog.Segment segment = known.get(i);
      if (segment.startOffset() <= position) {
        try (FileBytes file = new FileBytes(segment.path())) {
          return file.read(position - segment.startOffset(), into, from, length);
        }
      }
    }
    return 0;
  }

  @Override
  public long size() throws IOException {
    List<RecordedLog.Segment> now = log.segments();
    segments = now;
    return now.isEmpty()
        ? 0
        : now.get(now.size() - 1).startOffset() + Files.size(now.get(now.size() - 1).path());
  }

  @Override
  public boolean isGrowing() throws IOException {
    return recording.state() == Recording.State.RUNNING;
  }

  @Override
  public void close() {}
}
