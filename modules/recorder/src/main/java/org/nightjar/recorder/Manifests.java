package org.nightjar.recorder;

import com.google.protobuf.ByteString;
import java.time.ZoneId;
import java.util.List;
import org.nightjar.proto.recording.Capture;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.proto.recording.NetworkInterface;
import org.nightjar.recorder.logs.LogPattern;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.InterfaceInfo;

/** Describes a recording that starts now. */
final class Manifests {
  private Manifests() {}

  static Manifest of(
      Plan plan,
      String host,
      List<LogPattern> logs,
      List<String> listen,
      List<InterfaceInfo> interfaces) {
    Manifest.Builder manifest =
        Manifest.newBuilder()
            .setHost(host)
            .setZone(ZoneId.systemDefault().getId())
            .setStartEpochNs(WallClock.epochNs())
            .addAllCommandLine(plan.commandLine())
            .addAllPids(plan.pids())
            .addAllProcessNames(plan.names())
            .addAllCommand(plan.command())
            .addAllListen(listen)
            .setMaxBytes(plan.maxBytes())
            .setDurationNs(plan.duration() == null ? 0 : plan.duration().toNanos())
            .setIntervalNs(plan.interval().toNanos());
    for (CaptureRequest capture : plan.captures()) {
      manifest.addCaptures(
          Capture.newBuilder()
              .setInterfaceName(capture.interfaceName())
              .setFilter(capture.filter())
              .setPromiscuous(capture.promiscuous())
              .setSnapLength(capture.snapLength()));
    }
    logs.forEach(log -> manifest.addLogPatterns(log.toString()));
    interfaces.stream()
        .filter(info -> info.index() > 0)
        .map(Manifests::describe)
        .forEach(manifest::addInterfaces);
    return manifest.build();
  }

  static NetworkInterface describe(InterfaceInfo info) {
    return NetworkInterface.newBuilder()
        .setName(info.name())
        .setIndex(info.index())
        .setLoopback(info.loopback())
        .setHardwareAddress(ByteString.fromHex(info.hardwareAddress().replace(":", "")))
        .addAllAddresses(
            info.addresses().stream()
                .map(address -> ByteString.copyFrom(address.getAddress()))
                .toList())
        .build();
  }
}
