package org.nightjar.cli.record;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nightjar.cli.Console;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.system.Machine;
import org.nightjar.system.User;
import org.nightjar.system.Users;
import org.nightjar.system.capture.CaptureRights;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Let a user capture packets without being root.",
    description = {
      "%nInstalls a small helper under /usr/local/libexec/nightjar that only this user can run, and",
      "that may open an interface and nothing more. The user can then read all traffic of this",
      "machine. It takes effect at once, and Java and the desktop get no added rights.%n"
    },
    footer = {
      "%nExamples:",
      "  sudo nightjar allow-capture",
      "  sudo nightjar allow-capture loadtest --remove"
    })
public final class AllowCaptureCommand implements Runnable {
  private final Console console;

  @Parameters(
      paramLabel = "USER",
      arity = "0..1",
      description = "A name or number. Default: the user who called sudo.")
  private @Nullable String name;

  @Option(names = "--remove", description = "Take the right away again.")
  private boolean remove;

  AllowCaptureCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    try {
      Machine machine = Machine.local();
      change(machine.captureRights(), user(machine.users()));
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private void change(CaptureRights rights, User user) throws IOException {
    if (user.uid() == 0) {
      throw new UsageException("root needs no helper to capture; name another USER.");
    }
    if (!remove) {
      Path helper = rights.allow(user);
      console.say(user.name() + " may now capture packets, through " + helper + ".");
    } else if (rights.revoke(user)) {
      console.say(user.name() + " can start no more captures.");
    } else {
      console.say(user.name() + " had no capture helper.");
    }
  }

  private User user(Users users) throws IOException {
    String wanted =
        name != null
            ? name
            : users.sudoer().map(User::name).orElse(System.getProperty("user.name"));
    return users
        .find(wanted)
        .orElseThrow(() -> new InputException("There is no user " + wanted + " on this machine."));
  }
}
