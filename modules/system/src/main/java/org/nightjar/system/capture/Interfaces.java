package org.nightjar.system.capture;

import java.io.IOException;
import java.util.List;

/** What can be captured. Listing needs no rights. */
public interface Interfaces {
  /** The name that stands for all interfaces at once. */
  String ANY = "any";

  int NOT_UP = -1;

  /** The likeliest first: those that are up, before {@link #ANY}, loopback and the rest. */
  List<InterfaceInfo> list() throws IOException;

  /**
   * The {@link InterfaceInfo#index} of an interface, or {@link #NOT_UP} if it is down, gone or
   * without a link. Cheap enough to poll.
   */
  int indexIfUp(String name) throws IOException;
}
