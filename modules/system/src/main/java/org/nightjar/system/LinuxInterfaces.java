package org.nightjar.system;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.pcap4j.core.PcapAddress;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.PcapNetworkInterface;
import org.pcap4j.core.Pcaps;

/** Asks libpcap, since the JDK leaves out interfaces that have no address. */
final class LinuxInterfaces implements Interfaces {
  @Override
  public List<InterfaceInfo> list() throws IOException {
    Libpcap.load();
    try {
      // Without an index it is one of libpcap's USB, Bluetooth or D-Bus devices.
      return Pcaps.findAllDevs().stream()
          .map(LinuxInterfaces::describe)
          .filter(found -> found.index() > 0 || found.name().equals(ANY))
          .toList();
    } catch (PcapNativeException e) {
      throw new IOException("Cannot list the interfaces: " + Libpcap.reason(e) + ".", e);
    }
  }

  private static InterfaceInfo describe(PcapNetworkInterface device) {
    return new InterfaceInfo(
        device.getName(),
        Libc.INSTANCE.if_nametoindex(device.getName()),
        device.isUp(),
        device.isLoopBack(),
        device.getLinkLayerAddresses().stream()
            .map(address -> HexFormat.ofDelimiter(":").formatHex(address.getAddress()))
            .findFirst()
            .orElse(""),
        device.getAddresses().stream()
            .map(PcapAddress::getAddress)
            .filter(Objects::nonNull)
            .toList());
  }
}
