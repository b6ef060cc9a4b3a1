package org.nightjar.system.capture;

import java.io.IOException;
import org.pcap4j.core.BpfProgram;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;
import org.pcap4j.packet.namednumber.DataLinkType;

public final class PcapFilters implements CaptureFilters {
  @Override
  public void check(String interfaceName, String filter) throws IOException, FilterException {
    Libpcap.load();
    DataLinkType link =
        interfaceName.equals(Interfaces.ANY) ? Libpcap.cookedLinkType() : DataLinkType.EN10MB;
    try (PcapHandle handle = Pcaps.openDead(link, CaptureRequest.MAX_SNAP_LENGTH)) {
      compile(handle, filter).free();
    } catch (PcapNativeException | NotOpenException e) {
      throw new IOException("libpcap could not check the filter.", e);
    }
  }

  static BpfProgram compile(PcapHandle handle, String filter)
      throws FilterException, NotOpenException {
    try {
      return handle.compileFilter(
          filter, BpfProgram.BpfCompileMode.OPTIMIZE, PcapHandle.PCAP_NETMASK_UNKNOWN);
    } catch (PcapNativeException e) {
      throw new FilterException(filter, Libpcap.reason(e));
    }
  }
}
