package org.nightjar.engine.packets;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;

/** pcap and pcapng. Files opened together are one capture, merged by time. */
public final class CaptureOpener {
  private static final Set<Integer> MAGIC_NUMBERS =
      Set.of(0xa1b2c3d4, 0xa1b23c4d, 0xa1b2cd34, 0x0a0d0d0a);

  private CaptureOpener() {}

  public static boolean recognises(ByteBuffer start) {
    return start.limit() >= Integer.BYTES
        && (MAGIC_NUMBERS.contains(start.getInt(0))
            || MAGIC_NUMBERS.contains(Integer.reverseBytes(start.getInt(0))));
  }

  public static Source open(List<CapturePart> parts, Surroundings surroundings) {
    // A file cut off inside its header is refused now, like any other that cannot be opened.
    CaptureSession.probe(parts);
    String name = Names.ofSeveral(parts.stream().map(CapturePart::name).toList());
    return new PacketSource(name, () -> new PacketSource.Parts(parts, false), surroundings);
  }
}
