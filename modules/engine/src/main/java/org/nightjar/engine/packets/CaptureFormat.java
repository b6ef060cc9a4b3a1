package org.nightjar.engine.packets;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.unpack.Packing;
import org.nightjar.proto.core.Output;

/** How packets are saved. */
public record CaptureFormat(boolean pcapng, Packing packing) {
  public static final CaptureFormat PCAPNG = new CaptureFormat(true, Packing.NONE);

  /**
   * The format that a file's ending names. A name without one, such as a pipe's, gets pcapng.
   *
   * @throws UsageException for any other ending
   */
  public static CaptureFormat forFile(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    Packing packing = Packing.forName(name);
    String plain = name.substring(0, name.length() - packing.ending().length());
    if (plain.endsWith(".pcap") || plain.endsWith(".cap")) {
      return new CaptureFormat(false, packing);
    }
    if (plain.endsWith(".pcapng") || !plain.contains(".")) {
      return new CaptureFormat(true, packing);
    }
    throw new UsageException(
        file + " does not end in .pcap or .pcapng, which .gz or .zst may follow.");
  }

  Output.Format inCore() {
    return pcapng ? Output.Format.PCAPNG : Output.Format.PCAP;
  }

  /** Closing it ends the compression, and leaves {@code out} open. */
  OutputStream pack(OutputStream out) throws IOException {
    return packing.pack(CloseShieldOutputStream.wrap(out));
  }
}
