package org.nightjar.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.nightjar.engine.unpack.Packing;
import org.nightjar.fuzz.CompressedTarget.Harm;

/**
 * A log and a capture as inputs of {@link CompressedTarget}, in each packing and with each harm.
 */
final class CompressedSeeds {
  private static final byte[] PCAP_HEADER =
      hex("a1b2c3d4 00020004 00000000 00000000 00040000 00000065");
  private static final byte[] UDP_RECORD =
      hex(
          "00000001 00000000 0000001c 0000001c 4500001c 00000000 40110000 0a000001 0a000002 00070009 00080000");

  /** An empty archive with an extra field, a name and a comment. */
  private static final byte[] GZIP_WITH_OPTIONS =
      hex("1f8b081c 00000000 0003 0400 41420000 6100 6200 0300 00000000 00000000");

  private static final byte[] ZSTD_SKIPPABLE_FRAME = hex("502a4d18 02000000 6162");

  private CompressedSeeds() {}

  static List<byte[]> of(String log) throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    byte[] separator = Pieces.SEPARATOR.getBytes(UTF_8);
    byte[] text = log.getBytes(UTF_8);
    for (Packing packing : List.of(Packing.GZIP, Packing.ZSTD)) {
      for (Harm harm : Harm.values()) {
        byte[] plan = CompressedTarget.plan(packing, harm);
        seeds.add(join(plan, text, separator, text));
        seeds.add(join(plan, log.getBytes(UTF_16)));
        seeds.add(join(plan, PCAP_HEADER, UDP_RECORD, separator, UDP_RECORD));
      }
      byte[] asItIs = CompressedTarget.plan(Packing.NONE, Harm.NONE);
      byte[] first = packing == Packing.GZIP ? GZIP_WITH_OPTIONS : ZSTD_SKIPPABLE_FRAME;
      seeds.add(join(asItIs, first, CompressedTarget.pack(packing, text)));
      seeds.add(join(asItIs, CompressedTarget.pack(packing, join(PCAP_HEADER, UDP_RECORD))));
    }
    return seeds;
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      joined.writeBytes(part);
    }
    return joined.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }
}
