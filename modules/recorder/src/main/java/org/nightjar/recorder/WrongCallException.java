package org.nightjar.recorder;

/** A plan that could not work on any machine. The message is one sentence for the user. */
public final class WrongCallException extends Exception {
  private static final long serialVersionUID = 1;

  public WrongCallException(String message) {
    super(message);
  }

  WrongCallException(Exception cause) {
    super(cause.getMessage(), cause);
  }
}
