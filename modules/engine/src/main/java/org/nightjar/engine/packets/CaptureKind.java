package org.nightjar.engine.packets;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.time.TimeRange;

/** pcap and pcapng. Files opened together are one capture, merged by time. */
public final class CaptureKind implements FileKind {
  private static final Set<Integer> MAGIC_NUMBERS =
      Set.of(0xa1b2c3d4, 0xa1b23c4d, 0xa1b2cd34, 0x0a0d0d0a);

  @Override
  public boolean recognises(ByteBuffer head) {
    return head.limit() >= Integer.BYTES
        && (MAGIC_NUMBERS.contains(head.getInt(0))
            || MAGIC_NUMBERS.contains(Integer.reverseBytes(head.getInt(0))));
  }

  @Override
  public List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    List<PacketSource.Part> parts =
        files.stream()
            .map(file -> new PacketSource.Part(file.path(), file.name(), file.timing().shift()))
            .toList();
    // A file cut off inside its header is refused now, like any other that cannot be opened.
    try (CaptureSession probe = new CaptureSession(parts, null, warning -> {})) {
      probe.scan(List.of(), TimeRange.ALL, 1, false);
    }
    String name = Names.ofSeveral(files.stream().map(InputFile::name).toList());
    return List.of(
        new PacketSource(name, () -> new PacketSource.Parts(parts, false), surroundings));
  }
}
