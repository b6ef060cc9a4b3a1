package org.nightjar.system;

import com.sun.jna.Native;
import java.io.IOException;

/** The bridge by which libpcap and the system's libraries are called. */
public final class Jna {
  private Jna() {}

  /** Fails with advice, where the first native call would fail with a linkage error. */
  public static void load() throws IOException {
    try {
      Native.getLastError();
    } catch (LinkageError e) {
      throw new IOException(
          "Cannot unpack the native library that recording needs; set the Java property jna.tmpdir"
              + " to a writable folder where programs may run.",
          e);
    }
  }
}
