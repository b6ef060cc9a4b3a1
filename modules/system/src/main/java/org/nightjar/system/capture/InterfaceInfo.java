package org.nightjar.system.capture;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A network interface.
 *
 * @param index the system's number for it; 0 for {@link Interfaces#ANY}
 * @param hardwareAddress such as 02:00:00:00:00:01, or empty
 */
public record InterfaceInfo(
    String name,
    int index,
    boolean up,
    boolean loopback,
    String hardwareAddress,
    List<InetAddress> addresses) {

  /** The interface of this name. It is a failure if there is none, or it is down. */
  public static InterfaceInfo upAmong(List<InterfaceInfo> known, String name) throws IOException {
    for (InterfaceInfo candidate : known) {
      if (candidate.name().equals(name)) {
        if (!candidate.up()) {
          throw new IOException("Interface " + name + " is down; bring it up or choose another.");
        }
        return candidate;
      }
    }
    String names = known.stream().map(InterfaceInfo::name).collect(Collectors.joining(", "));
    throw new IOException("There is no interface " + name + "; choose from " + names + ".");
  }
}
