package org.nightjar.system.capture;

import java.io.IOException;

/** Checks BPF filters. Needs no rights. */
public interface CaptureFilters {
  /**
   * Returns if the filter is valid, taking a named interface for Ethernet. Host names in it are
   * looked up, so this may block.
   */
  void check(String interfaceName, String filter) throws IOException, FilterException;
}
