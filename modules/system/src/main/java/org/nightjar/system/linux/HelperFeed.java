package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.Libpcap;
import org.nightjar.system.capture.PacketFeed;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;

/** The output of nightjar-capture, which libpcap reads from a pipe as if it were a file. */
final class HelperFeed implements PacketFeed {
  /** The number is the protocol's version, since an installed helper outlives upgrades. */
  private static final String READY = "ready 1";

  private static final int BAD_FILTER = 2;
  private static final String DROPPED = "dropped ";

  private final CaptureRequest request;
  private final Process helper;
  private final PcapHandle handle;
  private final CompletableFuture<String> lastWords;
  private volatile int dropped;

  private HelperFeed(CaptureRequest request, Process helper, PcapHandle handle) {
    this.request = request;
    this.helper = helper;
    this.handle = handle;
    lastWords =
        CompletableFuture.supplyAsync(
            this::listen, task -> new Thread(task, "capture-helper").start());
  }

  static HelperFeed open(Path program, CaptureRequest request) throws IOException, FilterException {
    try (LinuxPipe pipe = LinuxPipe.open()) {
      Process helper = start(program, request, pipe);
      try {
        awaitReady(helper, request);
        PcapHandle handle =
            Pcaps.openOffline(pipe.readingEnd(), PcapHandle.TimestampPrecision.NANO);
        return new HelperFeed(request, helper, handle);
      } catch (PcapNativeException e) {
        helper.destroyForcibly();
        throw request.failure(Libpcap.reason(e));
      }
    }
  }

  private static Process start(Path program, CaptureRequest request, LinuxPipe output)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            program.toString(),
            request.interfaceName(),
            Integer.toString(request.snapLength()),
            request.filter());
    if (request.promiscuous()) {
      builder.command().add("promiscuous");
    }
    try {
      return builder.redirectOutput(new File(output.writingEnd())).start();
    } catch (IOException e) {
      throw request.failure(program + " does not start; this system may forbid cap_net_raw");
    } finally {
      output.closeWritingEnd();
    }
  }

  private static void awaitReady(Process helper, CaptureRequest request)
      throws IOException, FilterException {
    BufferedReader errors = helper.errorReader(UTF_8);
    String reason = "the capture helper ended at once";
    for (String line = errors.readLine(); line != null; line = errors.readLine()) {
      if (line.equals(READY)) {
        return;
      }
      if (line.startsWith("ready") || line.startsWith("usage")) {
        helper.destroyForcibly();
        throw request.failure(
            "the installed capture helper is from another version of Nightjar; run allow-capture again");
      }
      reason = line;
    }
    if (helper.onExit().join().exitValue() == BAD_FILTER) {
      throw new FilterException(request.filter(), reason);
    }
    throw request.failure(reason);
  }

  private String listen() {
    String reason = "the capture helper was killed";
    try (BufferedReader errors = helper.errorReader(UTF_8)) {
      for (String line = errors.readLine(); line != null; line = errors.readLine()) {
        if (line.startsWith(DROPPED)) {
          dropped = Integer.parseUnsignedInt(line.substring(DROPPED.length()));
        } else {
          reason = line;
        }
      }
    } catch (IOException e) {
      // The pipe went with the helper, whose status tells the rest.
    }
    return reason;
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
    return dropped;
  }

  @Override
  public boolean end() throws IOException {
    helper.getOutputStream().close();
    return true;
  }

  @Override
  public void checkEnd() throws IOException {
    String reason = lastWords.join();
    if (helper.onExit().join().exitValue() != 0) {
      throw request.failure(reason);
    }
  }

  @Override
  public void close() {
    handle.close();
    helper.destroyForcibly().onExit().join();
  }
}
