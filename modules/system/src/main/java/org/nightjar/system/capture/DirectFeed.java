package org.nightjar.system.capture;

import java.io.IOException;
import org.pcap4j.core.BpfProgram;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.PcapNetworkInterface.PromiscuousMode;

/** A live handle of this process, which needs the right to capture. */
public final class DirectFeed implements PacketFeed {
  private final CaptureRequest request;
  private final PcapHandle handle;
  private volatile int dropped;

  DirectFeed(CaptureRequest request, PcapHandle handle) {
    this.request = request;
    this.handle = handle;
  }

  /** {@code device} is libpcap's name for the interface. */
  public static DirectFeed open(CaptureRequest request, String device)
      throws IOException, FilterException {
    try {
      PcapHandle handle =
          new PcapHandle.Builder(device)
              .snaplen(request.snapLength())
              .promiscuousMode(
                  request.promiscuous()
                      ? PromiscuousMode.PROMISCUOUS
                      : PromiscuousMode.NONPROMISCUOUS)
              .timeoutMillis(BATCH_MILLIS)
              .bufferSize(BUFFER_BYTES)
              .timestampPrecision(PcapHandle.TimestampPrecision.NANO)
              .build();
      try {
        configure(handle, request);
      } catch (PcapNativeException | FilterException e) {
        handle.close();
        throw e;
      }
      return new DirectFeed(request, handle);
    } catch (PcapNativeException e) {
      throw request.failure(Libpcap.reason(e));
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void configure(PcapHandle handle, CaptureRequest request)
      throws PcapNativeException, NotOpenException, FilterException {
    if (request.interfaceName().equals(Interfaces.ANY)) {
      handle.setDlt(Libpcap.cookedLinkType());
    }
    // Also when empty: the filter is what makes the kernel copy no more than the snap length.
    BpfProgram program = PcapFilters.compile(handle, request.filter());
    try {
      handle.setFilter(program);
    } finally {
      program.free();
    }
  }

  @Override
  public CaptureRequest request() {
    return request;
  }

  @Override
  public PcapHandle handle() {
    return handle;
  }

  @Override
  public int dropped() {
    try {
      dropped = (int) handle.getStats().getNumPacketsDropped();
    } catch (PcapNativeException | NotOpenException e) {
      // Npcap asks the adapter, which may have gone. The loop reports that.
    }
    return dropped;
  }

  @Override
  public boolean end() {
    return false;
  }

  /** An interface has no last packet. */
  @Override
  public void checkEnd() throws IOException {
    throw new IOException(PacketCapture.UNWRITABLE);
  }

  @Override
  public void close() {
    handle.close();
  }
}
