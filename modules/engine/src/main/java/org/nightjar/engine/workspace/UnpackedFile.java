package org.nightjar.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.nightjar.engine.Cancellation;

/**
 * A file's plain content. Readers need to seek, so one that is piped, compressed or starts with a
 * byte-order mark is copied; but its head is offered first, so that nothing is copied in vain.
 */
final class UnpackedFile implements Closeable {
  static final Path STANDARD_INPUT = Path.of("-");

  private static final int HEAD_BYTES = 256 << 10;
  private static final long DISK_TO_LEAVE = 512 << 20;

  private final Path path;
  private final String name;
  private final InputStream raw;
  private final Consumer<String> warnings;
  private final byte[] head = new byte[HEAD_BYTES];
  private InputStream content;
  private boolean needsCopy;
  private int headLength;

  UnpackedFile(Path path, Consumer<String> warnings) throws IOException {
    boolean piped = path.equals(STANDARD_INPUT);
    this.path = path;
    this.name = piped ? "standard input" : path.toString();
    this.warnings = warnings;
    this.needsCopy = piped || !Files.isRegularFile(path);
    // A channel's stream cannot be buffered over a pipe, where it fails to seek.
    this.raw =
        piped
            ? System.in
            : needsCopy && Files.isReadable(path)
                ? new FileInputStream(path.toFile())
                : Files.newInputStream(path);
    this.content = new BufferedInputStream(raw);
  }

  String name() {
    return name;
  }

  Instant modified() throws IOException {
    return Files.isRegularFile(path) ? Files.getLastModifiedTime(path).toInstant() : Instant.now();
  }

  ByteBuffer readHead() throws IOException {
    content.mark(2);
    boolean gzip = content.read() == 0x1f && content.read() == 0x8b;
    content.reset();
    if (gzip) {
      content = new Salvaging(content);
    }
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(content)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    if (marked.hasBOM(ByteOrderMark.UTF_16LE) || marked.hasBOM(ByteOrderMark.UTF_16BE)) {
      content =
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
              .setCharset(UTF_8)
              .get();
    } else {
      content = marked;
    }
    needsCopy |= gzip || marked.hasBOM();
    headLength = content.readNBytes(head, 0, HEAD_BYTES);
    return ByteBuffer.wrap(Arrays.copyOf(head, headLength)).asReadOnlyBuffer();
  }

  /** A file that holds exactly the content. Call it after {@link #readHead}. */
  Path seekable(Supplier<Path> scratchFile, Cancellation cancellation) throws IOException {
    if (!needsCopy) {
      return path;
    }
    Path copy = scratchFile.get();
    try (OutputStream out = Files.newOutputStream(copy)) {
      FileStore disk = Files.getFileStore(copy);
      for (int count = headLength; count > 0; count = content.readNBytes(head, 0, HEAD_BYTES)) {
        cancellation.check();
        out.write(head, 0, count);
        if (count == HEAD_BYTES && disk.getUsableSpace() < DISK_TO_LEAVE) {
          throw new IOException(
              "there is no room to unpack it in "
                  + System.getProperty("java.io.tmpdir")
                  + "; set TMPDIR to a larger disk");
        }
      }
    }
    return copy;
  }

  @Override
  public void close() throws IOException {
    content.close();
    raw.close();
  }

  /** Unpacks gzip, and ends with a warning where the data is cut off. */
  private final class Salvaging extends FilterInputStream {
    Salvaging(InputStream compressed) throws IOException {
      super(
          new GZIPInputStream(
              new FilterInputStream(compressed) {
                // GZIPInputStream takes a pause in a pipe for the end, and would drop later
                // members.
                @Override
                public int available() {
                  return 1;
                }
              },
              64 << 10));
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      try {
        return super.read(into, from, length);
      } catch (EOFException e) {
        warnings.accept(
            "The compressed data of " + name + " is cut off; what came before is read.");
        return -1;
      }
    }
  }
}
