package org.nightjar.system.linux;

import com.sun.jna.NativeLong;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.nightjar.system.Launching;
import org.nightjar.system.Libc;
import org.nightjar.system.Machine;
import org.nightjar.system.OpenFiles;
import org.nightjar.system.PrivateFiles;
import org.nightjar.system.Processes;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.Users;
import org.nightjar.system.capture.CaptureFilters;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.CaptureRights;
import org.nightjar.system.capture.DirectFeed;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.Interfaces;
import org.nightjar.system.capture.PacketCapture;
import org.nightjar.system.capture.PacketFeed;
import org.nightjar.system.capture.PacketStream;
import org.nightjar.system.capture.PcapFilters;

public final class LinuxMachine implements Machine {
  private static final int STANDARD_OUTPUT = 1;
  private static final int POLLERR = 8;

  private final LinuxCaptureRights rights =
      new LinuxCaptureRights(Path.of("/usr/local/libexec/nightjar"));

  @Override
  public String hostName() throws IOException {
    return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
  }

  @Override
  public long sinceBootNs() {
    try {
      return Proc.uptimeNs();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean hasOutputLostReader() {
    // A struct pollfd: the descriptor, the events asked for, and those that came.
    ByteBuffer request = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder());
    request.putInt(0, STANDARD_OUTPUT);
    return Libc.INSTANCE.poll(request.array(), new NativeLong(1), 0) == 1
        && (request.getShort(6) & POLLERR) != 0;
  }

  @Override
  public Processes processes() {
    return new LinuxProcesses();
  }

  @Override
  public ThreadCounters threadCounters() throws IOException {
    return LinuxThreadCounters.create();
  }

  @Override
  public Users users() {
    return new LinuxUsers(System.getenv());
  }

  @Override
  public Launching launching() {
    return new LinuxLaunching();
  }

  @Override
  public PrivateFiles privateFiles() throws IOException {
    return new LinuxPrivateFiles(users().sudoer().orElse(null));
  }

  @Override
  public OpenFiles openFiles() {
    return new LinuxOpenFiles();
  }

  @Override
  public Interfaces interfaces() {
    return new LinuxInterfaces();
  }

  @Override
  public CaptureFilters captureFilters() {
    return new PcapFilters();
  }

  @Override
  public CaptureRights captureRights() {
    return rights;
  }

  @Override
  public PacketCapture openCapture(CaptureRequest request) throws IOException, FilterException {
    PrivateFiles files = privateFiles();
    return new PacketCapture(openFeed(request), files);
  }

  @Override
  public PacketStream openStream(CaptureRequest request) throws IOException, FilterException {
    return PacketStream.of(openFeed(request), launching());
  }

  private PacketFeed openFeed(CaptureRequest request) throws IOException, FilterException {
    Optional<String> obstacle = rights.obstacle();
    if (obstacle.isPresent()) {
      // A typing mistake should not come to light only after an administrator was asked.
      captureFilters().check(request.interfaceName(), request.filter());
      throw new IOException(obstacle.get());
    }
    return ProcStatus.self().hasNetRaw()
        ? DirectFeed.open(request, request.interfaceName())
        : HelperFeed.open(rights.helperOfThisUser(), request);
  }
}
