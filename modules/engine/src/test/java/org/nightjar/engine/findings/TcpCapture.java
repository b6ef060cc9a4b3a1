package org.nightjar.engine.findings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.nightjar.engine.time.Nanos;

/**
 * Makes a pcap of requests, in HTTP unless given, to one server, each on a connection of its own.
 */
final class TcpCapture {
  static final String SERVER = "10.0.0.2:80";

  /** What goes wrong on a connection. */
  enum Mishap {
    NONE,
    FAILURE,
    RETRANSMISSION,
    RESET,
    ZERO_WINDOW
  }

  private record Packet(long time, ByteBuffer bytes) {}

  private static final String REQUEST = "GET / HTTP/1.1\r\nHost: shop\r\n\r\n";
  private static final int ACK = 0x10;
  private static final int RST = 0x04;
  private static final int SYN = 0x02;
  private static final int WINDOW = 30_000;

  private final List<Packet> packets = new ArrayList<>();
  private final short serverPort;
  private int connections;

  TcpCapture() {
    this(80);
  }

  TcpCapture(int serverPort) {
    this.serverPort = (short) serverPort;
  }

  /** Each character is a byte. The client speaks first. */
  void talk(long time, String... turns) {
    connections++;
    int[] next = {1, 1};
    for (int turn = 0; turn < turns.length; turn++) {
      int side = turn % 2;
      long when = time + turn * Nanos.MILLISECOND;
      add(when, side == 0, next[side], next[1 - side], ACK, WINDOW, turns[turn]);
      next[side] += turns[turn].length();
    }
  }

  void request(long time, long replyTime, Mishap mishap) {
    connections++;
    String status = mishap == Mishap.FAILURE ? "503 Busy" : "200 OK";
    String reply = "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\n\r\n";
    int asked = 1 + REQUEST.length();
    long replied = time + replyTime;
    long later = replied + 300 * Nanos.MILLISECOND;
    add(time, true, 1, 1, ACK, WINDOW, REQUEST);
    add(replied, false, 1, asked, ACK, WINDOW, reply);
    switch (mishap) {
      case RETRANSMISSION -> add(later, false, 1, asked, ACK, WINDOW, reply);
      case RESET -> add(later, false, 1 + reply.length(), asked, RST, 0, "");
      case ZERO_WINDOW -> add(later, true, asked, 1 + reply.length(), ACK, 0, "");
      case NONE, FAILURE -> {}
    }
  }

  /** An attempt to connect while nothing listens. */
  void refuse(long time) {
    connections++;
    add(time, true, 7, 0, SYN, WINDOW, "");
    add(time + Nanos.MICROSECOND, false, 0, 8, RST | ACK, 0, "");
  }

  private void add(
      long time, boolean toServer, int seq, int ack, int flags, int window, String text) {
    int client = 0x0a010001 + connections / 50_000;
    int server = 0x0a000002;
    short port = (short) (10_000 + connections % 50_000);
    ByteBuffer ip = ByteBuffer.allocate(40 + text.length());
    ip.putInt(0x45000000 | ip.capacity()).putInt(0).putInt(0x40060000);
    ip.putInt(toServer ? client : server).putInt(toServer ? server : client);
    ip.putShort(toServer ? port : serverPort).putShort(toServer ? serverPort : port);
    ip.putInt(seq).putInt(ack).putInt(0x50000000 | flags << 16 | window).putInt(0);
    packets.add(new Packet(time, ip.put(text.getBytes(ISO_8859_1))));
  }

  byte[] bytes() {
    packets.sort(Comparator.comparingLong(Packet::time));
    ByteBuffer file =
        ByteBuffer.allocate(
            24 + packets.stream().mapToInt(each -> 16 + each.bytes.capacity()).sum());
    file.putInt(0xa1b23c4d).putInt(0x00020004).putLong(0).putInt(65_535).putInt(101);
    for (Packet packet : packets) {
      file.putInt((int) (packet.time / Nanos.SECOND)).putInt((int) (packet.time % Nanos.SECOND));
      file.putInt(packet.bytes.capacity())
          .putInt(packet.bytes.capacity())
          .put(packet.bytes.rewind());
    }
    return file.array();
  }
}
