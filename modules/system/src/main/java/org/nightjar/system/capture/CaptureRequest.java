package org.nightjar.system.capture;

import java.io.IOException;

/**
 * What to capture.
 *
 * @param filter in BPF syntax; empty for every packet
 * @param snapLength the most bytes kept of a packet
 * @param promiscuous whether the interface also takes in what is addressed to others
 */
public record CaptureRequest(
    String interfaceName, String filter, int snapLength, boolean promiscuous) {
  public static final int MAX_SNAP_LENGTH = 262_144;

  public CaptureRequest(String interfaceName, String filter, int snapLength) {
    this(interfaceName, filter, snapLength, false);
  }

  public IOException failure(String reason) {
    return new IOException("Cannot capture on " + interfaceName + ": " + reason + ".");
  }
}
