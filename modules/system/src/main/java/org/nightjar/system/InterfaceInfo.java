package org.nightjar.system;

import java.net.InetAddress;
import java.util.List;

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
    List<InetAddress> addresses) {}
