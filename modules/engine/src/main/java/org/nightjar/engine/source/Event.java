package org.nightjar.engine.source;

import java.util.stream.Stream;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.recording.Content;

/** Something that happened to a source, such as dropped packets, told in a sentence. */
public record Event(TimeRange when, Kind kind, String subject, String sentence) {
  /** Whether nothing of the logs was recorded. A gap without a subject is one in everything. */
  public boolean isGapInLogs() {
    return kind == Kind.GAP && (subject.isEmpty() || subject.equals(Content.LOGS.word()));
  }

  /** A subject that is no part of a recording is an interface. */
  public boolean isGapInPackets() {
    return kind == Kind.GAP
        && Stream.of(Content.values())
            .noneMatch(other -> other != Content.PACKETS && subject.equals(other.word()));
  }

  /** What an event means for the data around it. */
  public enum Kind {
    NOTE,
    /** Some of a source's data is missing: packets were dropped, or the source failed. */
    LOSS,
    /** Nothing at all was recorded, as while the machine slept or the disk was full. */
    GAP,
    /** The wall clock jumped, so times across it cannot be compared. */
    CLOCK_STEP,
    /** Rows were deleted to keep within a size. Their tracks remain. */
    GIVEN_UP,
    /** A watched process ended in good order, or nothing is known of how. */
    EXIT,
    /** A watched process was killed or failed. */
    CRASH,
    /** A watched process came back. The range is the time without it, where that is known. */
    RESTART;

    /** Whether a lack of rows during such an event says nothing about the service. */
    public boolean isMissingData() {
      return this == LOSS || this == GAP;
    }
  }
}
