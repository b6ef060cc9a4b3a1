package org.nightjar.engine.source;

import org.nightjar.engine.time.TimeRange;

/** Something that happened to a source, such as dropped packets, told in a sentence. */
public record Event(TimeRange when, Kind kind, String subject, String sentence) {
  /** What an event means for the data around it. */
  public enum Kind {
    NOTE,
    /** Data is missing. */
    LOSS
  }
}
