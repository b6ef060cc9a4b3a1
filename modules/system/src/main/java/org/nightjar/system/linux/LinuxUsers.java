package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.nightjar.system.User;
import org.nightjar.system.Users;

final class LinuxUsers implements Users {
  private final Map<String, String> environment;

  LinuxUsers(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Optional<User> find(String name) throws IOException {
    // getent also knows the accounts of a directory service.
    Process getent = new ProcessBuilder("getent", "passwd", "--", name).start();
    try (InputStream output = getent.getInputStream()) {
      String[] fields = new String(output.readAllBytes(), UTF_8).split(":", -1);
      if (fields.length < 7) {
        return Optional.empty();
      }
      int uid = Integer.parseUnsignedInt(fields[2]);
      return Optional.of(new User(fields[0], uid, Integer.parseUnsignedInt(fields[3]), fields[5]));
    } finally {
      getent.onExit().join();
    }
  }

  @Override
  public Optional<User> sudoer() throws IOException {
    String uid = environment.getOrDefault("SUDO_UID", "0");
    if (uid.equals("0") || ProcStatus.self().effectiveUid() != 0) {
      return Optional.empty();
    }
    Optional<User> user = find(uid);
    if (user.isEmpty()) {
      throw new IOException("SUDO_UID is " + uid + ", which is no user here; unset it.");
    }
    return user;
  }

  @Override
  public ProcessBuilder command(List<String> words) throws IOException {
    requireProgram(words.get(0));
    Optional<User> sudoer = sudoer();
    if (sudoer.isEmpty()) {
      return new ProcessBuilder(words);
    }
    User user = sudoer.get();
    // setpriv becomes the command, so the pid and the status are the command's own.
    List<String> wrapped = new ArrayList<>();
    wrapped.add("setpriv");
    wrapped.add("--reuid=" + Integer.toUnsignedString(user.uid()));
    wrapped.add("--regid=" + Integer.toUnsignedString(user.gid()));
    wrapped.addAll(List.of("--init-groups", "--inh-caps=-all", "--"));
    wrapped.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(wrapped);
    builder.environment().keySet().removeIf(name -> name.startsWith("SUDO_"));
    builder
        .environment()
        .putAll(Map.of("HOME", user.home(), "USER", user.name(), "LOGNAME", user.name()));
    return builder;
  }

  private void requireProgram(String name) throws IOException {
    Stream<Path> places =
        name.contains("/")
            ? Stream.of(Path.of(name))
            : Stream.of(environment.getOrDefault("PATH", "/bin:/usr/bin").split(":", -1))
                .map(folder -> Path.of(folder, name));
    if (places.noneMatch(path -> Files.isRegularFile(path) && Files.isExecutable(path))) {
      throw new IOException(
          "Cannot run " + name + ": there is no such program, or it is not executable.");
    }
  }
}
