package org.nightjar.engine.source;

import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.Cancellation;

/** A kind of file that Nightjar reads. To add one, implement this and list it in the workspace. */
public interface FileKind {
  /** Whether a file that starts with these read-only bytes is of this kind. */
  boolean recognises(ByteBuffer head);

  /** Sources for files of this kind that were opened together. */
  List<Source> open(List<InputFile> files, Surroundings surroundings, Cancellation cancellation);
}
