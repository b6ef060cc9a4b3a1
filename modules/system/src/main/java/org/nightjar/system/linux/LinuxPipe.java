package org.nightjar.system.linux;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import org.nightjar.system.Jna;
import org.nightjar.system.Libc;

/**
 * A pipe whose ends are opened by name, as libpcap needs; Java's own have none that can be found
 * out. Closing it leaves only what was opened so.
 */
final class LinuxPipe implements AutoCloseable {
  private final int[] ends = new int[2];
  private boolean writingEndClosed;

  private LinuxPipe() {}

  static LinuxPipe open() throws IOException {
    Jna.load();
    LinuxPipe pipe = new LinuxPipe();
    try {
      Libc.INSTANCE.pipe(pipe.ends);
    } catch (LastErrorException e) {
      throw new IOException("No more files can be opened; raise the limit with ulimit -n.", e);
    }
    return pipe;
  }

  String readingEnd() {
    return "/proc/self/fd/" + ends[0];
  }

  String writingEnd() {
    return "/proc/self/fd/" + ends[1];
  }

  /** Until then, a reader never sees the end. */
  void closeWritingEnd() {
    if (!writingEndClosed) {
      writingEndClosed = true;
      Libc.INSTANCE.close(ends[1]);
    }
  }

  @Override
  public void close() {
    closeWritingEnd();
    Libc.INSTANCE.close(ends[0]);
  }
}
