package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.system.CaptureRequest;
import org.nightjar.system.FilterException;
import org.nightjar.system.InterfaceInfo;
import org.nightjar.system.Machine;
import org.nightjar.system.PacketCapture;

/** The packets of one interface. */
final class PacketSource implements Source {
  private static final long SEGMENT_BYTES = 64 << 20;

  private final int index;
  private final String interfaceName;
  private final PacketCapture capture;
  private final Journal journal;
  private long lastCountEpochNs = WallClock.epochNs();

  /** {@code index} is the capture's place in the manifest. */
  PacketSource(
      Machine machine,
      List<InterfaceInfo> known,
      CaptureRequest request,
      int index,
      Journal journal)
      throws IOException, WrongCallException {
    this.index = index;
    this.journal = journal;
    interfaceName = request.interfaceName();
    InterfaceInfo.upAmong(known, interfaceName);
    try {
      capture = machine.openCapture(request);
    } catch (FilterException e) {
      throw new WrongCallException(e);
    }
  }

  @Override
  public String name() {
    return "packets on " + interfaceName;
  }

  @Override
  public Duration period() {
    return Duration.ofMillis(500);
  }

  @Override
  public void start(RecordingWriter recording) throws IOException {
    capture.writeTo(() -> recording.newPacketSegment(index), SEGMENT_BYTES);
  }

  @Override
  public boolean step() throws IOException {
    countDrops();
    capture.flush();
    return true;
  }

  @Override
  public void finish() throws IOException {
    capture.drain();
    countDrops();
  }

  @Override
  public void close() throws IOException {
    capture.close();
  }

  private void countDrops() {
    long dropped = capture.takeDropped();
    if (dropped > 0) {
      journal.dropped(interfaceName, dropped, lastCountEpochNs);
    }
    lastCountEpochNs = WallClock.epochNs();
  }
}
