package org.nightjar.engine.logs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.time.StampClock;
import org.nightjar.recording.RecordedLog;
import org.nightjar.recording.Recording;

/** Opens the logs of a recording, which are timed by arrival where they have no stamps. */
public final class RecordedLogs {
  private static final int SAMPLE_BYTES = 256 << 10;

  private RecordedLogs() {}

  /** Empty while the log has no bytes to tell its layout by. */
  public static Optional<LogSource> open(
      Recording recording, RecordedLog recorded, Timing timing, Consumer<String> warnings)
      throws IOException {
    LogBytes bytes = new RecordedBytes(recording, recorded);
    byte[] sample = new byte[SAMPLE_BYTES];
    int length = bytes.fill(0, sample, 0, sample.length);
    if (length == 0) {
      return Optional.empty();
    }
    LogLayout layout = LogLayout.of(ByteBuffer.wrap(sample, 0, length));
    Supplier<Arrivals> arrivals =
        () -> new Arrivals(recorded, recording.manifest().getStartEpochNs(), warnings);
    StampFinder stamps = layout.stamps();
    Supplier<LineTimes> times;
    if (stamps == null) {
      warnings.accept(
          "No timestamps were recognised in "
              + recorded.origin()
              + ", so its lines have the times at which they were recorded.");
      times = () -> LineTimes.byArrival(arrivals.get());
    } else {
      LocalDate firstDay =
          new FirstDay(bytes, layout.lineEnd(), stamps, timing)
              .nearest(arrivals.get().at(0, length));
      times = () -> LineTimes.stamped(stamps, new StampClock(timing.zone(), firstDay));
    }
    return Optional.of(
        new LogSource(new Log(recorded.origin(), bytes, layout, times, timing), warnings));
  }
}
