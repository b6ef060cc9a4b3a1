package org.nightjar.system.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Files of /proc that are read again and again into one shared buffer. A kept descriptor costs a
 * quarter of a reopened one, so descriptors are kept as far as the budget goes.
 */
final class ProcFiles {
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(2048);
  private long spareDescriptors;

  ProcFiles(long descriptorBudget) {
    spareDescriptors = descriptorBudget;
  }

  Entry entry(Path path) {
    return new Entry(path);
  }

  final class Entry implements AutoCloseable {
    private final Path path;
    private @Nullable FileChannel kept;

    private Entry(Path path) {
      this.path = path;
    }

    /** The content, valid until the next read of any entry; null if its thread is gone. */
    @Nullable ByteBuffer read(boolean keep) throws IOException {
      if (kept != null) {
        return contentOf(kept);
      }
      FileChannel channel;
      try {
        channel = FileChannel.open(path);
      } catch (IOException e) {
        if (!Files.exists(path)) {
          return null;
        }
        throw new IOException("Cannot open " + path + " (" + e.getMessage() + ").", e);
      }
      if (keep && spareDescriptors > 0) {
        spareDescriptors--;
        kept = channel;
        return contentOf(channel);
      }
      try (channel) {
        return contentOf(channel);
      }
    }

    private @Nullable ByteBuffer contentOf(FileChannel channel) {
      try {
        return channel.read(buffer.clear(), 0) > 0 ? buffer.flip() : null;
      } catch (IOException noSuchProcess) {
        return null;
      }
    }

    @Override
    public void close() throws IOException {
      if (kept != null) {
        kept.close();
        kept = null;
        spareDescriptors++;
      }
    }
  }
}
