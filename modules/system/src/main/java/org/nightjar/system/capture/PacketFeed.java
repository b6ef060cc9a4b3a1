package org.nightjar.system.capture;

import java.io.IOException;
import org.pcap4j.core.PcapHandle;

/** Where the packets of a {@link PacketCapture} come from. */
public interface PacketFeed extends AutoCloseable {
  // The same values as in capture_helper.cpp.
  int BUFFER_BYTES = 32 << 20;
  int BATCH_MILLIS = 100;

  /** The kernel hands over a batch that is not full within two batch times. */
  int LAST_BATCH_MILLIS = 250;

  CaptureRequest request();

  PcapHandle handle();

  /** The kernel's count, which wraps around. */
  int dropped();

  /**
   * Asks the feed to end.
   *
   * @return true if the handle comes to its end after the last packet; false if its loop must be
   *     broken
   */
  boolean end() throws IOException;

  /** Throws the reason, if the handle came to its end because something failed. */
  void checkEnd() throws IOException;

  /** The loop must have ended. */
  @Override
  void close() throws IOException;
}
