package org.nightjar.system.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.DirectFeed;
import org.nightjar.system.capture.FilterException;
import org.nightjar.system.capture.PacketCapture;
import org.nightjar.system.capture.PacketFeed;
import org.nightjar.system.capture.PacketStream;

@Timeout(120)
class PacketCaptureTest {
  private static final Path HELPER =
      Path.of(System.getProperty("nightjar.native"), "nightjar-capture");

  @TempDir Path folder;
  private final List<Path> segments = new CopyOnWriteArrayList<>();
  private DatagramSocket socket;
  private int sent;

  @BeforeEach
  void bind() throws IOException {
    assumeTrue(ProcStatus.self().hasNetRaw(), "needs the right to capture");
    socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void unbind() {
    if (socket != null) {
      socket.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"false, lo, 1", "true, lo, 1", "false, any, 276", "true, any, 276"})
  void keepsEveryPacketAcrossSegmentsAndUpToTheEnd(boolean helper, String device, int linkType)
      throws Exception {
    try (PacketCapture capture = open(helper, device, ownPort(), 65535)) {
      capture.writeTo(this::nextSegment, 75_000);
      while (segments.size() < 3) {
        send(100, 4);
        capture.flush();
        Thread.sleep(20);
      }
      send(10, 4);
      capture.drain();
      assertThat(capture.takeDropped()).isZero();
    }

    assertThat(packets())
        .map(packet -> packet.getInt(packet.limit() - 4))
        .isEqualTo(IntStream.range(0, sent).boxed().toList());
    assertThat(segments).allMatch(segment -> segment.toFile().length() <= 75_000);
    assertThat(content(segments.get(0)).getInt(0)).as("nanosecond magic").isEqualTo(0xa1b23c4d);
    assertThat(content(segments.get(0)).getInt(20)).isEqualTo(linkType);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void drainsAFullBufferAndCountsWhatDidNotFit(boolean helper) throws Exception {
    long dropped;
    try (PacketCapture capture = open(helper, "lo", ownPort(), 65535)) {
      send(2000, 30_000);
      capture.writeTo(this::nextSegment, Long.MAX_VALUE);
      capture.drain();
      dropped = capture.takeDropped();
    }

    // The kernel sees a loopback packet twice, and libpcap keeps the second.
    assertThat(dropped).isPositive();
    assertThat(2L * packets().size() + dropped).isBetween(2L * sent - 130, 2L * sent + 130);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cutsAtTheSnapLength(boolean helper) throws Exception {
    try (PacketCapture capture = open(helper, "lo", ownPort(), 60)) {
      capture.writeTo(this::nextSegment, Long.MAX_VALUE);
      send(1, 1000);
      capture.drain();
    }
    assertThat(packets()).map(ByteBuffer::limit).containsExactly(60);
    assertThat(content(segments.get(0)).getInt(36)).as("length on the wire").isEqualTo(1042);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tellsABadFilterFromABadInterface(boolean helper) {
    assertThatThrownBy(() -> open(helper, "lo", "udp port 99999", 100))
        .isInstanceOf(FilterException.class)
        .hasMessageContaining("illegal port number 99999");
    assertThatIOException()
        .isThrownBy(() -> open(helper, "absent0", ownPort(), 100))
        .withMessageStartingWith("Cannot capture on absent0: ");
  }

  @Test
  void helperHoldsNoCapabilityAndItsDeathIsReported() throws Exception {
    try (PacketCapture capture = open(true, "lo", ownPort(), 100)) {
      capture.writeTo(this::nextSegment, Long.MAX_VALUE);
      ProcessHandle helper =
          ProcessHandle.current()
              .children()
              .filter(child -> String.join(" ", Proc.words((int) child.pid())).endsWith(ownPort()))
              .findFirst()
              .orElseThrow();
      assertThat(ProcStatus.read(Proc.of((int) helper.pid())).text())
          .contains("CapPrm:\t0000000000000000", "CapEff:\t0000000000000000");

      helper.destroyForcibly();

      assertThatIOException().isThrownBy(capture::drain).withMessageContaining("helper was killed");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStreamGivesPacketsAsTheyComeAndEndsAfterTheLast(boolean helper) throws Exception {
    int record = 16 + 14 + 20 + 8 + 4;
    try (PacketStream stream =
        PacketStream.of(feed(helper, "lo", ownPort(), 65535), new LinuxLaunching())) {
      send(1, 4);
      assertThat(stream.pcap().readNBytes(new byte[24 + record], 0, 24 + record))
          .isEqualTo(24 + record);
      send(3000, 4);
      stream.stop();
      assertThat(stream.pcap().transferTo(OutputStream.nullOutputStream()))
          .isEqualTo(3000L * record);
      stream.checkEnd();
      assertThat(stream.dropped()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStreamClosesWhileItsPipeIsFull(boolean helper) throws Exception {
    PacketStream stream =
        PacketStream.of(feed(helper, "lo", ownPort(), 65535), new LinuxLaunching());
    send(3000, 1000);
    assertThat(stream.pcap().readNBytes(new byte[1000], 0, 1000)).isEqualTo(1000);
    stream.close();
    assertThatIOException().isThrownBy(() -> stream.pcap().read());
  }

  private String ownPort() {
    return "host 127.0.0.1 and udp port " + socket.getLocalPort();
  }

  private static PacketCapture open(boolean helper, String device, String filter, int snapLength)
      throws IOException, FilterException {
    return new PacketCapture(feed(helper, device, filter, snapLength), new LinuxPrivateFiles(null));
  }

  private static PacketFeed feed(boolean helper, String device, String filter, int snapLength)
      throws IOException, FilterException {
    CaptureRequest request = new CaptureRequest(device, filter, snapLength);
    return helper
        ? HelperFeed.open(HELPER, request)
        : DirectFeed.open(request, request.interfaceName());
  }

  private Path nextSegment() {
    Path next = folder.resolve(segments.size() + ".pcap");
    segments.add(next);
    return next;
  }

  private void send(int count, int size) throws IOException {
    for (int i = 0; i < count; i++) {
      byte[] payload = ByteBuffer.allocate(size).putInt(sent++).array();
      socket.send(new DatagramPacket(payload, size, socket.getLocalSocketAddress()));
    }
  }

  private List<ByteBuffer> packets() throws IOException {
    List<ByteBuffer> packets = new ArrayList<>();
    for (Path segment : segments) {
      ByteBuffer file = content(segment);
      for (int at = 24; at < file.limit(); at += 16 + file.getInt(at + 8)) {
        packets.add(file.slice(at + 16, file.getInt(at + 8)));
      }
    }
    return packets;
  }

  private static ByteBuffer content(Path file) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
  }
}
