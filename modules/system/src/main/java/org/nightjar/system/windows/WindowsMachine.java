package org.nightjar.system.windows;

import java.io.IOException;
import java.util.Objects;
import org.nightjar.system.Launching;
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

public final class WindowsMachine implements Machine {
  private final Npcap npcap = new Npcap();
  private final WindowsSnapshot.Camera camera = new WindowsSnapshot.Camera();

  @Override
  public String hostName() {
    return Objects.requireNonNullElse(System.getenv("COMPUTERNAME"), "");
  }

  /** Here that clock runs on in a sleep, which thus shows as a pause of the recorder. */
  @Override
  public long sinceBootNs() {
    return System.nanoTime();
  }

  @Override
  public Processes processes() {
    return new WindowsProcesses(camera);
  }

  @Override
  public ThreadCounters threadCounters() {
    return new WindowsThreadCounters(camera);
  }

  @Override
  public Users users() {
    return new WindowsUsers();
  }

  @Override
  public Launching launching() {
    return new WindowsLaunching();
  }

  @Override
  public PrivateFiles privateFiles() {
    return new WindowsPrivateFiles();
  }

  @Override
  public OpenFiles openFiles() {
    return new WindowsOpenFiles();
  }

  @Override
  public Interfaces interfaces() {
    return new WindowsInterfaces();
  }

  @Override
  public CaptureFilters captureFilters() {
    return (interfaceName, filter) -> {
      npcap.load();
      new PcapFilters().check(interfaceName, filter);
    };
  }

  @Override
  public CaptureRights captureRights() {
    return npcap;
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
    npcap.load();
    return DirectFeed.open(request, new WindowsInterfaces().deviceOf(request));
  }
}
