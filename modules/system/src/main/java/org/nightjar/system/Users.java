package org.nightjar.system;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Accounts, and acting for the one that called sudo. */
public interface Users {
  /** By name or number. */
  Optional<User> find(String name) throws IOException;

  /** Who called sudo, if this process runs as root on another user's behalf. */
  Optional<User> sudoer() throws IOException;

  /**
   * Prepares a command to run as the {@link #sudoer}, or else as this user.
   *
   * @throws IOException if there is no such program
   */
  ProcessBuilder command(List<String> words) throws IOException;
}
