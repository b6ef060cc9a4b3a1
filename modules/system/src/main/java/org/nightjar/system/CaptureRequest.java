package org.nightjar.system;

import java.io.IOException;

/**
 * What to capture.
 *
 * @param filter in BPF syntax; empty for every packet
 * @param snapLength the most bytes kept of a packet
 */
public record CaptureRequest(String interfaceName, String filter, int snapLength) {
  public static final int MAX_SNAP_LENGTH = 262_144;

  IOException failure(String reason) {
    return new IOException("Cannot capture on " + interfaceName + ": " + reason + ".");
  }
}
