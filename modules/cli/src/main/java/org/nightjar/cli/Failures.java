package org.nightjar.cli;

import java.util.Objects;
import java.util.function.IntSupplier;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.UsageException;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns every failure into one sentence and a status, and never a stack trace. */
final class Failures {
  private static final int INPUT_FAILED = 1;
  private static final int WRONG_CALL = 2;

  private Failures() {}

  static int wrongCall(ParameterException failure, Console console) {
    String help = "See '" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      help = "Did you mean " + unmatched.getSuggestions().get(0) + "?";
    }
    String cause = failure.getMessage();
    if (failure instanceof UnmatchedArgumentException unmatched
        && failure.getCommandLine().getParent() == null) {
      cause = "There is no command or file '" + unmatched.getUnmatched().get(0) + "'";
    }
    console.say("nightjar: " + cause + ". " + help);
    return WRONG_CALL;
  }

  static int guarded(IntSupplier command, Console console) {
    try {
      return command.getAsInt();
    } catch (ExecutionException e) {
      return report(Objects.requireNonNullElse(e.getCause(), e), console);
    } catch (OutOfMemoryError | LinkageError e) {
      return report(e, console);
    }
  }

  /** Whether the process is being ended, as by Ctrl+C. Java tells it in no other way. */
  static boolean isExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }

  private static int report(Throwable failure, Console console) {
    if (isExiting()) {
      // Its temporary files were taken from under the command, which is no news.
      return INPUT_FAILED;
    }
    if (failure instanceof FilterMistake mistake) {
      mistake.show(console);
      return WRONG_CALL;
    }
    console.say("nightjar: " + FailureText.of(failure));
    return failure instanceof UsageException ? WRONG_CALL : INPUT_FAILED;
  }
}
