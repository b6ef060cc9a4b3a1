package org.nightjar.recorder;

import java.io.IOException;
import org.nightjar.recording.RecordingWriter;

/**
 * Something that is recorded. Making one does all that can be refused, and writes nothing. {@link
 * #close} releases it at any stage.
 */
public interface Tap extends Chore {
  void start(RecordingWriter recording) throws IOException;
}
