package org.nightjar.system.windows;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;

/** When a process or thread was born, and the CPU time that it has used. */
record WindowsTimes(long startNs, long userNs, long kernelNs) {
  private static final long UNITS_FROM_1601_TO_1970 = 116_444_736_000_000_000L;
  static final long UNIT_NS = 100;

  /** Asks for a thread's by its handle. For one thread at a time. */
  static final class Reader {
    private final Pointer created = new Memory(Long.BYTES);
    private final Pointer ended = new Memory(Long.BYTES);
    private final Pointer kernel = new Memory(Long.BYTES);
    private final Pointer user = new Memory(Long.BYTES);

    WindowsTimes ofThread(long handle, WindowsTimes otherwise) {
      return Kernel32.GetThreadTimes(handle, created, ended, kernel, user)
          ? of(created.getLong(0), user.getLong(0), kernel.getLong(0))
          : otherwise;
    }
  }

  static WindowsTimes of(long created, long user, long kernel) {
    return new WindowsTimes(epochNs(created), user * UNIT_NS, kernel * UNIT_NS);
  }

  /** The system's own processes have no time of birth, and get 0. */
  static long epochNs(long fileTime) {
    return Math.max(0, fileTime - UNITS_FROM_1601_TO_1970) * UNIT_NS;
  }

  long cpuNs() {
    return userNs + kernelNs;
  }
}
