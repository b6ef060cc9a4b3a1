package org.nightjar.system;

import java.io.IOException;
import org.nightjar.system.capture.CaptureFilters;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.CaptureRights;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.Interfaces;
import org.nightjar.system.capture.PacketCapture;
import org.nightjar.system.capture.PacketStream;
import org.nightjar.system.linux.LinuxMachine;
import org.nightjar.system.windows.WindowsMachine;

/** The machine this program runs on. Native libraries are loaded only by calls that need them. */
public interface Machine {
  static Machine local() throws IOException {
    String system = System.getProperty("os.name");
    if (system.equals("Linux")) {
      return new LinuxMachine();
    }
    if (system.startsWith("Windows")) {
      return new WindowsMachine();
    }
    throw new IOException(
        "Recording needs Linux or Windows, and this is "
            + system
            + "; record there and open the folder here.");
  }

  String hostName() throws IOException;

  /** A clock that never steps, and runs on while the machine sleeps. */
  long sinceBootNs();

  /** Whether standard output is a pipe that has lost its reader; false where only a write tells. */
  default boolean hasOutputLostReader() {
    return false;
  }

  Processes processes();

  ThreadCounters threadCounters() throws IOException;

  Users users();

  Launching launching();

  PrivateFiles privateFiles() throws IOException;

  OpenFiles openFiles();

  Interfaces interfaces();

  CaptureFilters captureFilters();

  CaptureRights captureRights();

  /** Starts capturing into the kernel's buffer, directly or through the installed helper. */
  PacketCapture openCapture(CaptureRequest request) throws IOException, FilterException;

  /** As {@link #openCapture}, for reading the packets at once instead of writing files. */
  PacketStream openStream(CaptureRequest request) throws IOException, FilterException;
}
