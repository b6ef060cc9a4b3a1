package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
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
    requireUp(known, interfaceName);
    try {
      capture = machine.openCapture(request);
    } catch (FilterException e) {
      throw new WrongCallException(e);
    }
  }

  private static void requireUp(List<InterfaceInfo> known, String name) throws IOException {
    for (InterfaceInfo candidate : known) {
      if (candidate.name().equals(name)) {
        if (!candidate.up()) {
          throw new IOException("Interface " + name + " is down; bring it up or choose another.");
        }
        return;
      }
    }
    String names = known.stream().map(InterfaceInfo::name).collect(Collectors.joining(", "));
    throw new IOException("There is no interface " + name + "; choose from " + names + ".");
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
