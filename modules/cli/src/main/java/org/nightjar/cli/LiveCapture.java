package org.nightjar.cli;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.nightjar.cli.record.StopSignals;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.packets.CapturePart;
import org.nightjar.engine.packets.CapturePart.Vantage;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.system.Machine;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.InterfaceInfo;
import org.nightjar.system.capture.Interfaces;
import org.nightjar.system.capture.PacketStream;

/** Captures on an interface for as long as a command reads, or until Ctrl+C. */
final class LiveCapture {
  private LiveCapture() {}

  static void run(
      String name, String filter, Console console, Consumer<PacketSource.Parts> reader) {
    try {
      Machine machine = Machine.local();
      Vantage vantage = vantageOf(InterfaceInfo.upAmong(machine.interfaces().list(), name));
      CaptureRequest request = new CaptureRequest(name, filter, CaptureRequest.MAX_SNAP_LENGTH);
      try (PacketStream stream = machine.openStream(request)) {
        read(stream, vantage, console, reader);
      }
    } catch (FilterException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private static void read(
      PacketStream stream, Vantage vantage, Console console, Consumer<PacketSource.Parts> reader) {
    StopSignals signals = new StopSignals(stream::stop);
    try {
      console.say("Capturing on " + vantage.name() + "; Ctrl+C ends it.");
      reader.accept(
          new PacketSource.Parts(List.of(CapturePart.live(stream.pcap(), vantage)), false));
      if (stream.dropped() > 0) {
        console.warn(
            "The kernel dropped "
                + stream.dropped()
                + " packets that came faster than they were read; narrow the capture with -f, or use 'nightjar record'.");
      }
      // Only now, so that what was captured before a failure is still shown or saved.
      stream.checkEnd();
      signals.release(0);
    } catch (IOException e) {
      InputException failure = new InputException(String.valueOf(e.getMessage()));
      fail(failure, signals, console);
      throw failure;
    } catch (RuntimeException | Error e) {
      fail(e, signals, console);
      throw e;
    }
  }

  /** After Ctrl+C the release ends the process, so the cause must be told before it. */
  private static void fail(Throwable failure, StopSignals signals, Console console) {
    if (Failures.isExiting()) {
      console.say("nightjar: " + FailureText.of(failure));
    }
    signals.release(1);
  }

  private static Vantage vantageOf(InterfaceInfo info) {
    if (info.loopback() || info.name().equals(Interfaces.ANY)) {
      return Vantage.named(info.name());
    }
    return new Vantage(
        info.name(),
        ByteString.fromHex(info.hardwareAddress().replace(":", "")),
        info.addresses().stream()
            .map(address -> ByteString.copyFrom(address.getAddress()))
            .toList());
  }
}
