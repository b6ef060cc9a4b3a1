package org.nightjar.system.windows;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.nightjar.system.User;
import org.nightjar.system.Users;

/** An administrator's prompt keeps the user's own account, so nobody is acted for. */
final class WindowsUsers implements Users {
  private static final int NO_NUMBER = -1;

  /** Of the types in PATHEXT, those that start without a host such as wscript. */
  private static final List<String> PROGRAM_TYPES = List.of(".com", ".exe", ".bat", ".cmd");

  @Override
  public Optional<User> find(String name) {
    return Optional.of(new User(name, NO_NUMBER, NO_NUMBER, ""));
  }

  @Override
  public Optional<User> sudoer() {
    return Optional.empty();
  }

  @Override
  public ProcessBuilder command(List<String> words) throws IOException {
    List<String> command = new ArrayList<>(words);
    command.set(0, program(words.get(0)));
    return new ProcessBuilder(WindowsCommandLines.quoted(command));
  }

  /** Looks as the command prompt does. Java would add only .exe, and so miss mvn and npm. */
  private static String program(String name) throws IOException {
    List<File> places = new ArrayList<>(List.of(new File(name).getAbsoluteFile()));
    if (new File(name).getParent() == null) {
      String path = Objects.requireNonNullElse(System.getenv("PATH"), "").replace("\"", "");
      Arrays.stream(path.split(";")).forEach(folder -> places.add(new File(folder, name)));
    }
    boolean typed = PROGRAM_TYPES.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
    for (File place : places) {
      for (String type : typed ? List.of("") : PROGRAM_TYPES) {
        if (new File(place + type).isFile()) {
          return place + type;
        }
      }
    }
    throw new IOException("Cannot run " + name + ": there is no such program.");
  }
}
