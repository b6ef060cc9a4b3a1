package org.nightjar.engine.time;

/** Reads one spelling of timestamps. It allocates nothing, and one serves any number of threads. */
public interface StampParser {
  /** Whether a stamp begins at {@code from}. If not, {@code stamp} holds nothing of use. */
  boolean parse(byte[] bytes, int from, int limit, Stamp stamp);
}
