package org.nightjar.engine.packets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.nightjar.engine.time.Nanos;

/** Makes small captures. */
public final class Captures {
  private Captures() {}

  /** A pcap of DNS queries for hostN.example, from 10.0.0.1 to 10.0.0.53, at these times. */
  public static byte[] dnsQueries(long... times) {
    ByteBuffer file = ByteBuffer.allocate(24 + times.length * 128);
    file.putInt(0xa1b23c4d)
        .putShort((short) 2)
        .putShort((short) 4)
        .putLong(0)
        .putInt(65_535)
        .putInt(1);
    for (int i = 0; i < times.length; i++) {
      byte[] host = ("host" + i).getBytes(UTF_8);
      int udp = 8 + 12 + 1 + host.length + 9 + 4;
      file.putInt((int) (times[i] / Nanos.SECOND))
          .putInt((int) (times[i] % Nanos.SECOND))
          .putInt(34 + udp)
          .putInt(34 + udp);
      file.put(hex("020000000002 020000000001 0800"));
      file.put(hex("4500"))
          .putShort((short) (20 + udp))
          .put(hex("0001 0000 40 11 0000 0a000001 0a000035"));
      file.putShort((short) 40_000).putShort((short) 53).putShort((short) udp).putShort((short) 0);
      file.put(hex("00ab 0100 0001 0000 0000 0000")).put((byte) host.length).put(host);
      file.put((byte) 7).put("example".getBytes(UTF_8)).put(hex("00 0001 0001"));
    }
    return Arrays.copyOf(file.array(), file.position());
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }
}
