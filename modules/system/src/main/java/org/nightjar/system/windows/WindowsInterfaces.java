package org.nightjar.system.windows;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.nightjar.system.Jna;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.InterfaceInfo;
import org.nightjar.system.capture.Interfaces;

/**
 * Interfaces by the names that Windows shows, which need no Npcap. The offsets are those of
 * IP_ADAPTER_ADDRESSES in iptypes.h and of MIB_IF_ROW2 in netioapi.h.
 */
final class WindowsInterfaces implements Interfaces {
  private static final String LOOPBACK = "loopback";
  private static final int LOOPBACK_INDEX = 1;
  private static final int IF_TYPE_SOFTWARE_LOOPBACK = 24;
  private static final int UP = 1;
  private static final int ONLY_UNICAST_ADDRESSES = 0xE;
  private static final int ROW_BYTES = 1352;

  private record Adapter(InterfaceInfo info, String guid) {}

  @Override
  public List<InterfaceInfo> list() throws IOException {
    return adapters().stream()
        .map(Adapter::info)
        .sorted(
            Comparator.comparing((InterfaceInfo info) -> !info.up())
                .thenComparing(InterfaceInfo::loopback))
        .toList();
  }

  @Override
  public int indexIfUp(String name) {
    if (name.equals(LOOPBACK)) {
      return LOOPBACK_INDEX;
    }
    try (Memory row = new Memory(ROW_BYTES)) {
      row.clear();
      boolean up =
          IpHelper.ConvertInterfaceAliasToLuid(new WString(name), row) == 0
              && IpHelper.GetIfEntry2(row) == 0
              && row.getInt(1156) == UP;
      return up ? row.getInt(8) : NOT_UP;
    }
  }

  /** What Npcap calls it. */
  String deviceOf(CaptureRequest request) throws IOException {
    for (Adapter adapter : adapters()) {
      if (adapter.info.name().equals(request.interfaceName())) {
        return "\\Device\\NPF_" + (adapter.info.loopback() ? "Loopback" : adapter.guid);
      }
    }
    throw request.failure("it has gone");
  }

  private static List<Adapter> adapters() throws IOException {
    Jna.load();
    List<Adapter> adapters = new ArrayList<>();
    try (Memory first =
        IpHelper.ask(
            (into, size) ->
                IpHelper.GetAdaptersAddresses(0, ONLY_UNICAST_ADDRESSES, 0, into, size))) {
      for (Pointer adapter = first; adapter != null; adapter = adapter.getPointer(8)) {
        adapters.add(new Adapter(describe(adapter), adapter.getPointer(16).getString(0)));
      }
    }
    return adapters;
  }

  private static InterfaceInfo describe(Pointer adapter) throws IOException {
    boolean loopback = adapter.getInt(100) == IF_TYPE_SOFTWARE_LOOPBACK;
    // The first is 0 where IPv4 is turned off.
    int index = adapter.getInt(4) != 0 ? adapter.getInt(4) : adapter.getInt(108);
    List<InetAddress> addresses = new ArrayList<>();
    for (Pointer entry = adapter.getPointer(24); entry != null; entry = entry.getPointer(8)) {
      Pointer socket = entry.getPointer(16);
      addresses.add(
          InetAddress.getByAddress(
              socket.getShort(0) == IpHelper.AF_INET
                  ? socket.getByteArray(4, 4)
                  : socket.getByteArray(8, 16)));
    }
    return new InterfaceInfo(
        loopback ? LOOPBACK : adapter.getPointer(72).getWideString(0),
        loopback ? LOOPBACK_INDEX : index,
        adapter.getInt(104) == UP,
        loopback,
        HexFormat.ofDelimiter(":").formatHex(adapter.getByteArray(80, adapter.getInt(88))),
        addresses);
  }
}
