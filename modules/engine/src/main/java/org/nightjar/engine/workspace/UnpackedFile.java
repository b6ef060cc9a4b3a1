package org.nightjar.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnsafeByteOperations;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.unpack.MarkedText;
import org.nightjar.engine.unpack.Packing;
import org.nightjar.engine.unpack.StreamedContent;
import org.nightjar.engine.unpack.UnpackedCopy;

/** An input while it is being opened: its first bytes, and then the way to its plain content. */
final class UnpackedFile implements Closeable {
  static final Path STANDARD_INPUT = Path.of("-");

  /** A pcap file header. A pipe may hold no more than that for a long time. */
  private static final int START_BYTES = 24;

  /** Enough for a capture's first packet, whose time is needed long before the rest. */
  private static final int CAPTURE_HEAD_BYTES = 4 << 10;

  private static final int HEAD_BYTES = 256 << 10;

  // The years that timestamps may have: from 1969 to 2199.
  private static final Instant EARLIEST = Instant.ofEpochSecond(-31_536_000);
  private static final Instant LATEST = Instant.ofEpochSecond(7_258_118_399L);

  private final Path path;
  private final String name;
  private final Surroundings surroundings;
  private final boolean piped;
  private InputStream content;
  private Packing packing = Packing.NONE;
  private boolean recoded;
  private boolean handedOver;

  UnpackedFile(Path path, Surroundings surroundings) throws IOException {
    boolean standard = path.equals(STANDARD_INPUT);
    this.path = path;
    this.name = standard ? "standard input" : path.toString();
    this.surroundings = surroundings;
    this.piped = standard || !Files.isRegularFile(path);
    // A channel's stream fails over a pipe, where it cannot seek.
    this.content =
        standard
            ? System.in
            : piped && Files.isReadable(path)
                ? new FileInputStream(path.toFile())
                : Files.newInputStream(path);
  }

  String name() {
    return name;
  }

  /** It dates times that lack a year, so one that no log's could be counts as unknown. */
  Instant modified() throws IOException {
    Instant modified = piped ? Instant.now() : Files.getLastModifiedTime(path).toInstant();
    return modified.isBefore(EARLIEST) || modified.isAfter(LATEST) ? Instant.now() : modified;
  }

  /** The first few bytes, unpacked. Call it first. */
  ByteBuffer readStart() throws IOException {
    packing = Packing.of(peek(Packing.MAGIC_BYTES));
    content = packing.unpack(content, name, surroundings::warn);
    return ByteBuffer.wrap(peek(START_BYTES));
  }

  /** The content of a capture, or null if the file can be read as it is. */
  @Nullable StreamedContent streamed() throws IOException {
    if (piped) {
      handedOver = true;
      return StreamedContent.ofPipe(name, read(START_BYTES), content, surroundings::scratchFile);
    }
    return packing == Packing.NONE
        ? null
        : StreamedContent.ofFile(path, packing, read(CAPTURE_HEAD_BYTES), surroundings);
  }

  /** The start of a text, as UTF-8 without a byte-order mark. */
  ByteBuffer readTextHead() throws IOException {
    BOMInputStream marked = MarkedText.of(content);
    if (marked.hasBOM(ByteOrderMark.UTF_16LE) || marked.hasBOM(ByteOrderMark.UTF_16BE)) {
      content =
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
              .setCharset(UTF_8)
              .get();
    } else {
      content = marked;
    }
    recoded = marked.hasBOM();
    return ByteBuffer.wrap(peek(HEAD_BYTES)).asReadOnlyBuffer();
  }

  /** A file that holds exactly the text, since its readers seek. */
  Path seekableText(Cancellation cancellation) throws IOException {
    if (!piped && !recoded && packing == Packing.NONE) {
      return path;
    }
    UnpackedCopy copy = new UnpackedCopy(surroundings.scratchFile(), name);
    byte[] piece = new byte[HEAD_BYTES];
    int count;
    do {
      cancellation.check();
      count = content.readNBytes(piece, 0, piece.length);
      copy.append(UnsafeByteOperations.unsafeWrap(piece, 0, count));
    } while (count == piece.length);
    return copy.path();
  }

  private byte[] peek(int length) throws IOException {
    byte[] bytes = read(length);
    content = new SequenceInputStream(new ByteArrayInputStream(bytes), content);
    return bytes;
  }

  /** FileInputStream's own readNBytes(int) seeks. */
  private byte[] read(int length) throws IOException {
    byte[] bytes = new byte[length];
    return Arrays.copyOf(bytes, content.readNBytes(bytes, 0, length));
  }

  @Override
  public void close() throws IOException {
    if (!handedOver) {
      content.close();
    }
  }
}
