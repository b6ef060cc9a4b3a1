package org.nightjar.engine;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.nightjar.recording.common.FileErrors;

/** An input or the machine failed. The message is one sentence for the user. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String sentence) {
    super(sentence);
  }

  private InputException(String sentence, IOException cause) {
    super(sentence, cause);
  }

  public static InputException reading(Object file, IOException cause) {
    return new InputException("Cannot read " + file + ": " + FileErrors.reason(cause) + ".", cause);
  }

  public static InputException writing(Object file, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "its folder does not exist"
            : FileErrors.reason(cause);
    return new InputException("Cannot write " + file + ": " + reason + ".", cause);
  }
}
