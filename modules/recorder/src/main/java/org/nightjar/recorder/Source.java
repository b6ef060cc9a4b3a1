package org.nightjar.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.nightjar.recording.RecordingWriter;

/**
 * Something that is recorded. Making one does all that can be refused, and writes nothing. It is
 * used by one thread at a time, and {@link #close} releases it at any stage.
 */
interface Source extends Closeable {
  /** What it records, for the user. */
  String name();

  /** The time between steps. */
  Duration period();

  void start(RecordingWriter recording) throws IOException;

  /** Writes what is new. Returns false if nothing more can come. */
  boolean step() throws IOException;

  /** Writes all that is left. */
  void finish() throws IOException;
}
