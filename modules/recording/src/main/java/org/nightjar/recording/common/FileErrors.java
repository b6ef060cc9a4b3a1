package org.nightjar.recording.common;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for file errors, whose own messages are often just the path. */
public final class FileErrors {
  private FileErrors() {}

  /** The cause, as a phrase to follow a colon. */
  public static String reason(IOException error) {
    if (error instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (error instanceof NoSuchFileException) {
      return "there is no such file";
    }
    if (error instanceof FileAlreadyExistsException) {
      return "a file of that name is in the way";
    }
    String reason = error instanceof FileSystemException e ? e.getReason() : error.getMessage();
    if (reason == null || reason.isEmpty()) {
      return "the system reported an error";
    }
    // A capital that starts a drive's letter or an abbreviation stays.
    boolean word = reason.length() > 1 && Character.isLowerCase(reason.charAt(1));
    String phrase = word ? Character.toLowerCase(reason.charAt(0)) + reason.substring(1) : reason;
    return phrase.replaceFirst("\\.$", "");
  }
}
