package org.nightjar.engine.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.InputException;

/** Files that hold what Nightjar reads, but in a wrapping that it does not. */
final class ForeignFormats {
  private record Foreign(int at, String magic, String advice) {
    boolean begins(ByteBuffer head) {
      byte[] bytes = magic.getBytes(ISO_8859_1);
      return head.limit() >= at + bytes.length
          && head.slice(at, bytes.length).equals(ByteBuffer.wrap(bytes));
    }
  }

  private static final String CONVERT = " capture; convert it to pcapng with editcap.";
  private static final List<Foreign> KNOWN =
      List.of(
          new Foreign(0, "\u00fd7zXZ\0", packedWith("xz")),
          new Foreign(4, "1AY&SY", packedWith("bzip2")),
          new Foreign(0, "\4\"M\30", packedWith("lz4")),
          new Foreign(0, "\37\u008b", "is compressed twice; unpack it once first."),
          new Foreign(0, "PK\3\4", "is a zip archive; open the files in it instead."),
          new Foreign(257, "ustar\0", "is a tar archive; open the files in it instead."),
          new Foreign(257, "ustar  \0", "is a tar archive; open the files in it instead."),
          new Foreign(0, "snoop\0\0\0", "is a snoop" + CONVERT),
          new Foreign(0, "GMBU\0", "is a Network Monitor" + CONVERT));

  private ForeignFormats() {}

  static void refuse(String name, ByteBuffer head) {
    for (Foreign foreign : KNOWN) {
      if (foreign.begins(head)) {
        throw new InputException(name + " " + foreign.advice);
      }
    }
  }

  private static String packedWith(String tool) {
    return "is compressed with "
        + tool
        + "; pipe it in from '"
        + tool
        + " -dc', with - as the input.";
  }
}
