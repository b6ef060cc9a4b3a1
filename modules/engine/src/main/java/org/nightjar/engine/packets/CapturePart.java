package org.nightjar.engine.packets;

import com.google.protobuf.ByteString;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.unpack.StreamedContent;

/**
 * One file of a capture.
 *
 * @param name what messages call it
 * @param shift added to its times, in nanoseconds
 * @param streamed its content, if that cannot be read from {@code path}
 */
public record CapturePart(
    Path path, String name, long shift, Vantage vantage, @Nullable StreamedContent streamed) {

  /** The interface that Nightjar itself captured on. Its addresses tell out from in. */
  public record Vantage(String name, ByteString hardwareAddress, List<ByteString> addresses) {
    public static final Vantage UNKNOWN = named("");

    /** For where the addresses tell nothing, as on loopback. */
    public static Vantage named(String name) {
      return new Vantage(name, ByteString.EMPTY, List.of());
    }
  }

  /** A pcap stream that a capture is writing, for a single pass. */
  public static CapturePart live(InputStream pcap, Vantage vantage) {
    String name = "the capture on " + vantage.name();
    StreamedContent content =
        StreamedContent.ofPipe(
            name,
            new byte[0],
            pcap,
            () -> {
              throw new IllegalStateException("A live capture is read once, in order.");
            });
    return new CapturePart(Path.of(""), name, 0, vantage, content);
  }
}
