package org.nightjar.engine.logs.layout;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.Nanos;

/**
 * How a log is written.
 *
 * @param timed whether its records have stamps; if not, every unindented line starts one
 * @param hasLevels whether any record of the sample has one
 * @param coloured whether colour codes are to be expected in any line
 * @param firstRecord the offset after a table's header, which is no record
 * @param firstLine the number of the line at that offset
 * @param zone that of its times, if the log or its format says so
 * @param keys those of the named fields in the sample
 * @param assumptions a sentence for each guess that the user should know of
 */
public record LogLayout(
    byte lineEnd,
    Supplier<RecordParser> parsers,
    boolean timed,
    boolean hasLevels,
    boolean coloured,
    boolean newestFirst,
    long firstRecord,
    long firstLine,
    @Nullable ZoneId zone,
    List<String> keys,
    String description,
    List<String> assumptions) {
  /** How far below a record's first line its time may stand. */
  static final int FARTHEST_STAMP = 64 << 10;

  /**
   * Works it out from a sample of the log.
   *
   * @param format the user's, or null; if no line fits it, the log is not {@link #timed}
   * @param modified when the log was last written, in epoch nanoseconds
   */
  public static LogLayout of(
      Sample.Content content, long size, String name, @Nullable String format, long modified)
      throws IOException {
    LogLayout layout =
        new LayoutInference(Sample.of(content, size, /* thorough= */ false), name, format, modified)
            .layout();
    return layout.timed
        ? layout
        : new LayoutInference(
                Sample.of(content, size, /* thorough= */ true), name, format, modified)
            .layout();
  }

  /** A bare number that would be later than this is no time. */
  static long latestPossible(long modified) {
    return Math.max(modified, Nanos.of(Instant.now())) + 366 * Nanos.DAY;
  }
}
