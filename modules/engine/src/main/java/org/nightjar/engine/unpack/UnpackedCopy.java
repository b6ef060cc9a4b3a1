package org.nightjar.engine.unpack;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.nightjar.engine.InputException;

/** A file that grows to hold what was piped or compressed, but never fills its disk. */
public final class UnpackedCopy {
  private static final long LEAST_TO_LEAVE = 512 << 20;
  private static final long BYTES_PER_LOOK = 16 << 20;

  private final Path path;
  private final String name;
  private long size;
  private long nextLook = BYTES_PER_LOOK;
  private long toLeave;

  /** {@code name} is the input's. */
  public UnpackedCopy(Path path, String name) {
    this.path = path;
    this.name = name;
  }

  public Path path() {
    return path;
  }

  long size() {
    return size;
  }

  public void append(ByteString bytes) {
    if (size + bytes.size() >= nextLook) {
      checkRoom();
      nextLook = size + bytes.size() + BYTES_PER_LOOK;
    }
    // Made only once, or at Ctrl+C it would come back while its folder is being removed.
    try (OutputStream out =
        Files.newOutputStream(
            path,
            size == 0 ? StandardOpenOption.CREATE : StandardOpenOption.APPEND,
            StandardOpenOption.WRITE)) {
      bytes.writeTo(out);
    } catch (IOException e) {
      throw InputException.writing("an unpacked copy of " + name, e);
    }
    size += bytes.size();
  }

  private void checkRoom() {
    long free = path.toAbsolutePath().resolveSibling("").toFile().getUsableSpace();
    if (toLeave == 0) {
      toLeave = Math.max(LEAST_TO_LEAVE, free / 10);
    }
    if (free < toLeave) {
      throw new InputException(
          "There is no room to unpack "
              + name
              + " in "
              + path.getParent()
              + "; set TMPDIR to a folder on a larger disk.");
    }
  }
}
