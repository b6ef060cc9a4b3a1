package org.nightjar.engine.logs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A file as it was when opened. It is kept open, so renaming or deleting it changes nothing. */
final class FileBytes implements LogBytes {
  /** The JDK copies through a native buffer as large as the read, and keeps it. */
  private static final int LARGEST_READ = 256 << 10;

  private final FileChannel channel;
  private final long size;

  FileBytes(Path file) throws IOException {
    channel = FileChannel.open(file);
    size = channel.size();
  }

  @Override
  public int read(long position, byte[] into, int from, int length) throws IOException {
    int wanted = (int) Math.min(Math.min(length, LARGEST_READ), size - position);
    if (wanted <= 0) {
      return 0;
    }
    int count = channel.read(ByteBuffer.wrap(into, from, wanted), position);
    if (count < 0) {
      throw new IOException("it has shrunk since it was opened; open it again");
    }
    return count;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public boolean isGrowing() {
    return false;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
