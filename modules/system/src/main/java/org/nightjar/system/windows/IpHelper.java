package org.nightjar.system.windows;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import java.io.IOException;
import java.util.function.ToIntBiFunction;

/** Windows's tables of interfaces and sockets. A status of 0 is success. */
final class IpHelper {
  static final int AF_INET = 2;
  static final int AF_INET6 = 23;

  private static final int ERROR_BUFFER_OVERFLOW = 111;
  private static final int ERROR_INSUFFICIENT_BUFFER = 122;

  static {
    Native.register("iphlpapi");
  }

  private IpHelper() {}

  /** Repeats a call that takes a buffer and its size until the answer fits. */
  static Memory ask(ToIntBiFunction<Pointer, int[]> call) throws IOException {
    int[] size = {16 << 10};
    while (true) {
      Memory answer = new Memory(size[0]);
      int status = call.applyAsInt(answer, size);
      if (status == 0) {
        return answer;
      }
      answer.close();
      if (status != ERROR_BUFFER_OVERFLOW && status != ERROR_INSUFFICIENT_BUFFER) {
        throw new IOException("Windows did not describe its network: error " + status + ".");
      }
    }
  }

  static native int GetAdaptersAddresses(
      int family, int flags, long none, Pointer into, int[] size);

  static native int ConvertInterfaceAliasToLuid(WString alias, Pointer luid);

  static native int GetIfEntry2(Pointer row);

  static native int GetExtendedTcpTable(
      Pointer into, int[] size, boolean sorted, int family, int table, int none);

  static native int GetExtendedUdpTable(
      Pointer into, int[] size, boolean sorted, int family, int table, int none);
}
