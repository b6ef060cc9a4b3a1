package org.nightjar.system.windows;

import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** What only the native interface of Windows tells. A negative status is a failure. */
final class Ntdll {
  static final int STATUS_INFO_LENGTH_MISMATCH = 0xC0000004;

  static {
    Native.register("ntdll");
  }

  private Ntdll() {}

  static native int NtQuerySystemInformation(int kind, Pointer into, int length, int[] needed);

  static native int NtQueryInformationProcess(
      long process, int kind, Pointer into, int length, int[] needed);
}
