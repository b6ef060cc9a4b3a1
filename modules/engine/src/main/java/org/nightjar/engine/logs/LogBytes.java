package org.nightjar.engine.logs;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;

/** A log's content as one run of bytes. Safe across threads. */
interface LogBytes extends Closeable {
  /** Reads some bytes from a position, and returns how many; none at the end. */
  int read(long position, byte[] into, int from, int length) throws IOException;

  long size() throws IOException;

  /** Whether it is still being written, so that an unfinished last line is pending. */
  boolean isGrowing() throws IOException;

  /** Looks for what was added since, and tells whether the content has started over instead. */
  default boolean refresh(Consumer<String> news) throws IOException {
    return false;
  }

  static IOException shrunk() {
    return new IOException("it has shrunk since it was opened; open it again");
  }

  static IOException rewritten() {
    return new IOException("it was rewritten since it was opened; open it again");
  }

  /** Reads until {@code length} bytes are in or the content ends, and returns how many. */
  default int fill(long position, byte[] into, int from, int length) throws IOException {
    int filled = 0;
    while (filled < length) {
      int count = read(position + filled, into, from + filled, length - filled);
      if (count <= 0) {
        break;
      }
      filled += count;
    }
    return filled;
  }
}
