package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.NativeLong;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.nightjar.system.Libc;
import org.nightjar.system.capture.InterfaceInfo;
import org.nightjar.system.capture.Interfaces;
import org.nightjar.system.capture.Libpcap;
import org.pcap4j.core.PcapAddress;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.PcapNetworkInterface;
import org.pcap4j.core.Pcaps;

/** Asks libpcap, since the JDK leaves out interfaces that have no address. */
final class LinuxInterfaces implements Interfaces {
  // From sys/socket.h, linux/sockios.h and net/if.h.
  private static final int AF_UNIX = 1;
  private static final int SOCK_DGRAM = 2;
  private static final int SIOCGIFFLAGS = 0x8913;
  private static final int SIOCGIFINDEX = 0x8933;
  private static final int IFF_RUNNING = 0x40;
  private static final int NAME_BYTES = 16;
  private static final int REQUEST_BYTES = 40;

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

  @Override
  public int indexIfUp(String name) throws IOException {
    if (name.equals(ANY)) {
      return 0;
    }
    byte[] request = Arrays.copyOf(name.getBytes(UTF_8), REQUEST_BYTES);
    ByteBuffer answer = ByteBuffer.wrap(request).order(ByteOrder.nativeOrder());
    int socket = Libc.INSTANCE.socket(AF_UNIX, SOCK_DGRAM, 0);
    if (socket < 0) {
      throw new IOException("No more files can be opened; raise the limit with ulimit -n.");
    }
    boolean up =
        Libc.INSTANCE.ioctl(socket, new NativeLong(SIOCGIFFLAGS), request) == 0
            && (answer.getShort(NAME_BYTES) & IFF_RUNNING) != 0
            && Libc.INSTANCE.ioctl(socket, new NativeLong(SIOCGIFINDEX), request) == 0;
    Libc.INSTANCE.close(socket);
    return up ? answer.getInt(NAME_BYTES) : NOT_UP;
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
