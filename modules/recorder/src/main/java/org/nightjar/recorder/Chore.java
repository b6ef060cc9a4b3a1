package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;

/** Work that is done step by step for as long as a recording lasts. For one thread at a time. */
public interface Chore extends AutoCloseable {
  /** What it does or records, for the user. */
  String name();

  /** The time between steps. */
  Duration period();

  /** Does what is due. Returns false if nothing more can come. */
  boolean step() throws IOException;

  /** Does all that is left. */
  default void finish() throws IOException {}

  @Override
  default void close() throws IOException {}
}
