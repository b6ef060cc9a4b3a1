package org.nightjar.system.windows;

import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.nightjar.system.Jna;
import org.nightjar.system.User;
import org.nightjar.system.capture.CaptureRights;
import org.nightjar.system.capture.Libpcap;

/**
 * The libpcap of Windows. Its licence leaves installing it to the user, and it grants the rights.
 */
final class Npcap implements CaptureRights {
  private static final String MISSING =
      "Capturing packets needs Npcap, which is not installed; get it from https://npcap.com or with"
          + " Wireshark, and leave its options as they are.";
  private static final String NOT_OURS =
      "On Windows, Npcap's installer decides who may capture: everybody, unless it is told to"
          + " restrict access to administrators.";

  private final Path folder = Path.of(System.getenv("SystemRoot"), "System32", "Npcap");

  /** Comes before any use of pcap4j, which would not look in Npcap's folder. */
  void load() throws IOException {
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw new IOException(obstacle.get());
    }
    Jna.load();
    NativeLibrary.addSearchPath("wpcap", folder.toString());
    Libpcap.load("Npcap cannot be loaded; install it again from https://npcap.com.");
  }

  @Override
  public Optional<String> obstacle() {
    return Files.exists(folder.resolve("wpcap.dll")) ? Optional.empty() : Optional.of(MISSING);
  }

  @Override
  public Path allow(User user) throws IOException {
    throw new IOException(obstacle().orElse(NOT_OURS));
  }

  @Override
  public boolean revoke(User user) throws IOException {
    throw new IOException(NOT_OURS);
  }
}
