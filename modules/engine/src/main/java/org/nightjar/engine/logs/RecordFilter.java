package org.nightjar.engine.logs;

/** Which log records to keep. Safe across threads. */
@FunctionalInterface
public interface RecordFilter {
  RecordFilter ALL = () -> RecordMatcher.ALL;

  /** A matcher for one worker, for one pass. */
  RecordMatcher matcher();
}
