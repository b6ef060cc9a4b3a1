package org.nightjar.system.windows;

import com.sun.jna.Native;
import com.sun.jna.WString;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.nightjar.system.Launching;

/**
 * A named pipe for one writer. It is polled, since a read that waited would hold up {@link
 * #available} and {@link #close} on other threads.
 */
final class WindowsPipe extends InputStream implements Launching.OutputPipe {
  private static final int PIPE_ACCESS_INBOUND = 1;
  private static final int FILE_FLAG_FIRST_PIPE_INSTANCE = 0x80000;
  private static final int PIPE_REJECT_REMOTE_CLIENTS = 8;
  private static final int ERROR_BROKEN_PIPE = 109;
  private static final int BUFFER_BYTES = 1 << 20;
  private static final long POLL_NS = Duration.ofMillis(15).toNanos();
  private static final int ENDED = -1;

  private final String name = "\\\\.\\pipe\\nightjar-" + UUID.randomUUID();
  private long handle;
  private volatile boolean writerHasCome;

  WindowsPipe() throws IOException {
    handle =
        Kernel32.CreateNamedPipeW(
            new WString(name),
            PIPE_ACCESS_INBOUND | FILE_FLAG_FIRST_PIPE_INSTANCE,
            PIPE_REJECT_REMOTE_CLIENTS,
            1,
            0,
            BUFFER_BYTES,
            0,
            0);
    if (handle == Kernel32.INVALID_HANDLE) {
      throw new IOException("Cannot make a pipe: Windows error " + Native.getLastError() + ".");
    }
  }

  @Override
  public ProcessBuilder.Redirect writingEnd() {
    return ProcessBuilder.Redirect.to(new File(name));
  }

  @Override
  public void closeWritingEnd() {
    writerHasCome = true;
  }

  @Override
  public InputStream readingEnd() {
    return this;
  }

  @Override
  public int available() {
    return Math.max(0, waitingBytes());
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) == ENDED ? ENDED : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int from, int length) {
    int count = take(into, from, length);
    while (count == 0 && length > 0) {
      LockSupport.parkNanos(POLL_NS);
      count = take(into, from, length);
    }
    return count;
  }

  private synchronized int take(byte[] into, int from, int length) {
    int wanted = Math.min(length, waitingBytes());
    if (wanted <= 0) {
      return wanted;
    }
    byte[] bytes = new byte[wanted];
    int[] count = {0};
    if (!Kernel32.ReadFile(handle, bytes, wanted, count, 0)) {
      return ENDED;
    }
    System.arraycopy(bytes, 0, into, from, count[0]);
    return count[0];
  }

  private synchronized int waitingBytes() {
    if (handle == Kernel32.INVALID_HANDLE) {
      return ENDED;
    }
    // Looking also fails until the writer has opened its end.
    boolean expected = !writerHasCome;
    int[] waiting = {0};
    if (Kernel32.PeekNamedPipe(handle, 0, 0, 0, waiting, 0)) {
      return waiting[0];
    }
    return expected && Native.getLastError() != ERROR_BROKEN_PIPE ? 0 : ENDED;
  }

  @Override
  public synchronized void close() {
    if (handle != Kernel32.INVALID_HANDLE) {
      Kernel32.CloseHandle(handle);
      handle = Kernel32.INVALID_HANDLE;
    }
  }
}
