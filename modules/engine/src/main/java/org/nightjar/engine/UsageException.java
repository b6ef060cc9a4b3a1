package org.nightjar.engine;

/** The caller asked for something that makes no sense. The message is one sentence for the user. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String sentence) {
    super(sentence);
  }
}
