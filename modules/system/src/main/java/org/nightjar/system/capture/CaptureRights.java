package org.nightjar.system.capture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.nightjar.system.User;

/** Who may capture packets. */
public interface CaptureRights {
  /** Empty if this user may capture; otherwise one sentence with the reason and the fix. */
  Optional<String> obstacle();

  /** Installs the capture helper for a user, and returns where. Needs an administrator. */
  Path allow(User user) throws IOException;

  /** Undoes {@link #allow}, and returns whether there was anything to undo. */
  boolean revoke(User user) throws IOException;
}
