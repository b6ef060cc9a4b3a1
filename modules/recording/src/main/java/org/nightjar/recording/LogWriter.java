package org.nightjar.recording;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.nightjar.proto.recording.Arrival;
import org.nightjar.proto.recording.LogOrigin;

/** Appends to one recorded log, without buffering. For one thread at a time. */
public final class LogWriter implements Closeable {
  private static final long SEGMENT_BYTES = 16 << 20;

  private final PrivateFiles files;
  private final Path folder;
  private final OutputStream arrivals;
  private OutputStream segment;
  private long segmentStart;
  private long offset;
  private boolean atLineStart = true;

  LogWriter(PrivateFiles files, Path folder, String origin) throws IOException {
    this.files = files;
    this.folder = folder;
    try (OutputStream out = files.create(folder.resolve(Layout.ORIGIN))) {
      out.write(Blocks.frame(LogOrigin.newBuilder().setName(origin).build()));
    }
    segment = files.create(folder.resolve(Layout.logSegment(0)));
    arrivals = files.create(folder.resolve(Layout.ARRIVALS));
  }

  /** Appends the first {@code length} bytes: whole lines, or a piece of a very long one. */
  public void append(byte[] bytes, int length, long arrivalEpochNs) throws IOException {
    if (length == 0) {
      return;
    }
    if (atLineStart && offset - segmentStart >= SEGMENT_BYTES) {
      segment.close();
      segment = files.create(folder.resolve(Layout.logSegment(offset)));
      segmentStart = offset;
    }
    arrivals.write(
        Blocks.frame(Arrival.newBuilder().setOffset(offset).setEpochNs(arrivalEpochNs).build()));
    segment.write(bytes, 0, length);
    offset += length;
    atLineStart = bytes[length - 1] == '\n';
  }

  @Override
  public void close() throws IOException {
    try (arrivals) {
      segment.close();
    }
  }
}
