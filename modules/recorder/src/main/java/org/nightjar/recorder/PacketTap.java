package org.nightjar.recorder;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recording.Content;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.system.Machine;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.InterfaceInfo;
import org.nightjar.system.capture.Interfaces;
import org.nightjar.system.capture.PacketCapture;

/** The packets of one interface, through its outages and those of the disk. */
final class PacketTap implements Tap {
  private final Machine machine;
  private final CaptureRequest request;
  private final int index;
  private final String interfaceName;
  private final Journal journal;
  private @Nullable RecordingWriter recording;
  private @Nullable PacketCapture capture;
  private int interfaceIndex;
  private @Nullable Long downSinceEpochNs;
  private long lastCountEpochNs = WallClock.epochNs();

  /** {@code index} is the capture's place in the manifest. */
  PacketTap(
      Machine machine,
      List<InterfaceInfo> known,
      CaptureRequest request,
      int index,
      Journal journal)
      throws IOException, WrongCallException {
    this.machine = machine;
    this.request = request;
    this.index = index;
    this.journal = journal;
    interfaceName = request.interfaceName();
    interfaceIndex = InterfaceInfo.upAmong(known, interfaceName).index();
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
    return Duration.ofMillis(750);
  }

  @Override
  public void start(RecordingWriter recording) throws IOException {
    this.recording = recording;
    requireNonNull(capture)
        .writeTo(() -> recording.newPacketSegment(index), recording.storage().packetSegmentBytes());
  }

  @Override
  public boolean step() throws IOException {
    boolean hasRoom = requireNonNull(recording).storage().hasRoomFor(Content.PACKETS);
    try {
      int now = upIndex();
      if (now == Interfaces.NOT_UP) {
        noteDown();
      }
      // A capture outlasts its interface going down and up, but not its being made anew.
      if (!hasRoom || (now != Interfaces.NOT_UP && now != interfaceIndex)) {
        close();
      }
      if (capture != null) {
        countDrops(capture);
        capture.flush();
      }
      if (now != Interfaces.NOT_UP && hasRoom) {
        resume(now);
      }
    } catch (IOException e) {
      close();
      excuse(e);
    }
    return true;
  }

  @Override
  public void finish() throws IOException {
    if (capture != null) {
      try {
        capture.drain();
      } catch (IOException e) {
        excuse(e);
      }
    }
    if (downSinceEpochNs != null) {
      journal.noteSince(downSinceEpochNs, Kind.INTERFACE_DOWN, interfaceName, downSentence(), 0);
    }
  }

  @Override
  public void close() throws IOException {
    PacketCapture open = capture;
    capture = null;
    if (open != null) {
      countDrops(open);
      open.close();
    }
    if (recording != null) {
      recording.endPacketSegment(index);
    }
  }

  private int upIndex() throws IOException {
    return machine.interfaces().indexIfUp(interfaceName);
  }

  private void noteDown() {
    if (downSinceEpochNs == null) {
      downSinceEpochNs = WallClock.epochNs();
      journal.note(Kind.INTERFACE_DOWN, interfaceName, downSentence());
      journal.warn("Interface " + interfaceName + " is down; capturing goes on once it is back.");
    }
  }

  private String downSentence() {
    return "Interface " + interfaceName + " was down.";
  }

  private void resume(int indexNow) throws IOException {
    RecordingWriter out = requireNonNull(recording);
    boolean isBack = downSinceEpochNs != null || indexNow != interfaceIndex;
    if (isBack) {
      journal.interfaceUp(
          InterfaceInfo.upAmong(machine.interfaces().list(), interfaceName),
          downSinceEpochNs == null ? lastCountEpochNs : downSinceEpochNs,
          downSentence(),
          out.lastPacketSegment());
      downSinceEpochNs = null;
      interfaceIndex = indexNow;
    }
    if (capture == null) {
      try {
        capture = machine.openCapture(request);
      } catch (FilterException e) {
        throw new IOException(e.getMessage(), e);
      }
      start(out);
    }
    if (isBack) {
      journal.warn("Interface " + interfaceName + " is back after an outage.");
    }
  }

  /** Throws the failure, unless the interface or the disk explains it and may yet mend. */
  private void excuse(IOException failure) throws IOException {
    if (downSinceEpochNs != null || upIndex() != interfaceIndex) {
      noteDown();
    } else if (requireNonNull(recording).storage().hasRoomFor(Content.PACKETS)
        && !recording.storage().isDiskFull()) {
      throw failure;
    }
  }

  private void countDrops(PacketCapture counted) {
    long dropped = counted.takeDropped();
    if (dropped > 0) {
      journal.dropped(interfaceName, dropped, lastCountEpochNs);
    }
    lastCountEpochNs = WallClock.epochNs();
  }
}
