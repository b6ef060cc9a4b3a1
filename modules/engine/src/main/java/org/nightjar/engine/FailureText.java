package org.nightjar.engine;

/** What to tell the user about a failure. */
public final class FailureText {
  private FailureText() {}

  public static String of(Throwable failure) {
    if (failure instanceof InputException || failure instanceof UsageException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "Nightjar ran out of memory; allow it more, for example with NIGHTJAR_OPTS=-Xmx8g.";
    }
    StackTraceElement[] stack = failure.getStackTrace();
    return "Nightjar has a fault, which is worth reporting: "
        + failure
        + (stack.length > 0 ? " in " + stack[0] : "")
        + ".";
  }
}
