package org.nightjar.engine.unpack;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.Surroundings;

/**
 * What a pipe or a compressed file holds. Passes in order read it as it comes. A copy is made only
 * for a reader that jumps, or if a pipe must be read twice, and grows as far as it is read.
 */
public final class StreamedContent implements AutoCloseable {
  /** What a reader needs. */
  public enum Access {
    RANDOM,
    IN_ORDER,
    /** In order, and nothing reads it afterwards. */
    LAST_PASS
  }

  private final String name;
  private final ByteString head;
  private final Pump.Opener rest;
  private final boolean repeatable;
  private final Supplier<Path> scratchFile;
  private @Nullable UnpackedCopy copy;
  private @Nullable Pump copying;
  private @Nullable RuntimeException copyFailure;
  private boolean copied;
  private boolean spent;

  private StreamedContent(
      String name, byte[] head, Pump.Opener rest, boolean repeatable, Supplier<Path> scratchFile) {
    this.name = name;
    this.head = ByteString.copyFrom(head);
    this.rest = rest;
    this.repeatable = repeatable;
    this.scratchFile = scratchFile;
  }

  /** {@code head} has been read from the pipe, and {@code rest} goes on from there. */
  public static StreamedContent ofPipe(
      String name, byte[] head, InputStream rest, Supplier<Path> scratchFile) {
    return new StreamedContent(name, head, () -> rest, false, scratchFile);
  }

  /** The file is opened only for a reader that gets past {@code head}. */
  public static StreamedContent ofFile(
      Path file, Packing packing, byte[] head, Surroundings surroundings) {
    String name = file.toString();
    Pump.Opener rest =
        () -> {
          InputStream packed = Files.newInputStream(file);
          try {
            InputStream content = packing.unpack(packed, name, surroundings::warn);
            if (!Arrays.equals(content.readNBytes(head.length), head)) {
              content.close();
              throw new InputException(name + " was changed while in use; open it again.");
            }
            return content;
          } catch (IOException | RuntimeException e) {
            packed.close();
            throw e;
          }
        };
    return new StreamedContent(name, head, rest, true, surroundings::scratchFile);
  }

  /** Whether it can be read again after a last pass, which a pipe cannot. */
  public boolean isRepeatable() {
    return repeatable;
  }

  public ByteString head() {
    return head;
  }

  public synchronized Supply supply(Access access) {
    if (spent) {
      throw new IllegalStateException(name + " has had its last pass.");
    }
    if (copy == null && (access == Access.LAST_PASS || (access == Access.IN_ORDER && repeatable))) {
      spent = !repeatable;
      return new Direct();
    }
    if (copy == null) {
      UnpackedCopy started = new UnpackedCopy(scratchFile.get(), name);
      started.append(head);
      copy = started;
    }
    return new Copied(copy);
  }

  @Override
  public synchronized void close() {
    copyFailure = new CancellationException();
    if (copying != null) {
      copying.close();
    }
  }

  private final class Direct implements Supply {
    private @Nullable Pump pump;

    @Override
    public @Nullable Path copy() {
      return null;
    }

    @Override
    public Piece next() {
      if (pump == null) {
        pump = new Pump(name, rest);
      }
      return pump.take();
    }

    @Override
    public void close() {
      if (pump != null) {
        pump.close();
      }
    }
  }

  private final class Copied implements Supply {
    private final UnpackedCopy file;
    private long told = head.size();

    Copied(UnpackedCopy file) {
      this.file = file;
    }

    @Override
    public Path copy() {
      return file.path();
    }

    @Override
    public Piece next() {
      synchronized (StreamedContent.this) {
        if (told == file.size() && !copied) {
          extend();
        }
        told = file.size();
        return new Piece(ByteString.EMPTY, copied);
      }
    }

    private void extend() {
      if (copyFailure != null) {
        throw copyFailure;
      }
      if (copying == null) {
        copying = new Pump(name, rest);
      }
      try {
        Piece piece = copying.take();
        file.append(piece.bytes());
        copied = piece.last();
      } catch (RuntimeException e) {
        // A piece is lost, so going on would leave a hole.
        copyFailure = e;
        throw e;
      }
    }

    @Override
    public void close() {}
  }
}
