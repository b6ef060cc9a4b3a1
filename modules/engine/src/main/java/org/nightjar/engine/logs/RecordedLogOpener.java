package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Timing;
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
    long size = bytes.size();
    if (size == 0) {
      return;
    }
    long arrival = arrivals().at(0, size);
    LogOpener opener = new LogOpener(recorded.origin(), bytes, timing, arrival);
    settled = opener.isTimed() || !growing || size >= SAMPLE_BYTES;
    if (!opener.isTimed() && settled) {
      warnings.accept(
          "No timestamps were recognised in "
              + recorded.origin()
              + ", so its lines have the times at which they were recorded.");
    }
    if (source == null || opener.isTimed()) {
      sources.remove(source);
      Log log =
          opener.isTimed()
              ? opener.startingNear(arrival)
              : opener.timedBy(() -> new Timekeeper.ByArrival(arrivals()));
      log.assumptions().forEach(warnings);
      source = new LogSource(log, opener, warnings);
      sources.add(source);
    }
  }

  private Arrivals arrivals() {
    return new Arrivals(recorded, recording.manifest().getStartEpochNs(), warnings);
  }
}
