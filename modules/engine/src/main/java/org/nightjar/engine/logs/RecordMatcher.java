package org.nightjar.engine.logs;

/** Tests records a chunk at a time. For one thread at a time. */
@FunctionalInterface
public interface RecordMatcher extends AutoCloseable {
  RecordMatcher ALL = record -> true;

  /** Sees a chunk of whole records before anything in it is parsed. */
  default void prepare(byte[] bytes, int from, int end) {}

  /**
   * An index, from {@code from} on, inside the next record that may be kept. One at or past the
   * chunk's end rejects the rest. {@code from} only rises.
   */
  default int nextCandidate(int from) {
    return from;
  }

  /** Asked of candidates, in order. The record as written lies in the prepared bytes. */
  boolean keeps(LogRecord record);

  @Override
  default void close() {}
}
