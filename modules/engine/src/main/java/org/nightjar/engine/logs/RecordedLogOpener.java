package org.nightjar.engine.logs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.time.StampClock;
import org.nightjar.recording.RecordedLog;
import org.nightjar.recording.Recording;

/** One log of a recording, which is timed by arrival for as long as it shows no stamps. */
public final class RecordedLogOpener {
  private static final int SAMPLE_BYTES = 256 << 10;

  private final Recording recording;
  private final RecordedLog recorded;
  private final Timing timing;
  private final Consumer<String> warnings;
  private @Nullable LogSource source;
  private boolean settled;

  public RecordedLogOpener(
      Recording recording, RecordedLog recorded, Timing timing, Consumer<String> warnings) {
    this.recording = recording;
    this.recorded = recorded;
    this.timing = timing;
    this.warnings = warnings;
  }

  /** Adds the log once it has bytes, and replaces it if stamps turn up after a banner. */
  public void refresh(List<Source> sources) throws IOException {
    if (settled) {
      return;
    }
    LogBytes bytes = new RecordedBytes(recording, recorded);
    boolean growing = bytes.isGrowing();
    byte[] sample = new byte[SAMPLE_BYTES];
    int length = bytes.fill(0, sample, 0, sample.length);
    if (length == 0) {
      return;
    }
    LogLayout layout = LogLayout.of(ByteBuffer.wrap(sample, 0, length));
    settled = layout.stamps() != null || !growing || length == SAMPLE_BYTES;
    if (layout.stamps() == null && settled) {
      warnings.accept(
          "No timestamps were recognised in "
              + recorded.origin()
              + ", so its lines have the times at which they were recorded.");
    }
    if (source == null || layout.stamps() != null) {
      sources.remove(source);
      source = open(bytes, layout, length);
      sources.add(source);
    }
  }

  private LogSource open(LogBytes bytes, LogLayout layout, int length) throws IOException {
    Supplier<Arrivals> arrivals =
        () -> new Arrivals(recorded, recording.manifest().getStartEpochNs(), warnings);
    StampFinder stamps = layout.stamps();
    Supplier<LineTimes> times;
    if (stamps == null) {
      times = () -> LineTimes.byArrival(arrivals.get());
    } else {
      LocalDate firstDay =
          new FirstDay(bytes, layout.lineEnd(), stamps, timing)
              .nearest(arrivals.get().at(0, length));
      times = () -> LineTimes.stamped(stamps, new StampClock(timing.zone(), firstDay));
    }
    return new LogSource(new Log(recorded.origin(), bytes, layout, times, timing), warnings);
  }
}
