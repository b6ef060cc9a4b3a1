package org.nightjar.engine.source;

import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.Cancellation;

/** A kind of file that Nightjar reads. To add one, implement this and list it in FileOpener. */
public interface FileKind {
  /** Whether a file that starts with these read-only bytes is of this kind. */
  boolean recognises(ByteBuffer head);

  /** Whether a log that starts so holds some of this kind too, and is to be opened as both. */
  default boolean isWithinLog(ByteBuffer head) {
    return false;
  }

  /** Sources for files of this kind that were opened together. */
  List<Source> open(List<InputFile> files, Surroundings surroundings, Cancellation cancellation);
}
