package org.nightjar.system.windows;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import com.sun.jna.ptr.PointerByReference;

/** Calls of 64-bit Windows. A handle is a long, and so is a time, which counts 100 ns. */
final class Kernel32 {
  static final long NO_HANDLE = 0;
  static final long INVALID_HANDLE = -1;
  static final int PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;

  static {
    Native.register("kernel32");
  }

  private Kernel32() {}

  static native void CloseHandle(long handle);

  static native void LocalFree(Pointer memory);

  static native void GetSystemTimeAsFileTime(long[] now);

  static native void GetSystemTimes(long[] idle, long[] kernel, long[] user);

  static native long OpenProcess(int access, boolean inherit, int pid);

  static native void SetPriorityClass(long process, int priority);

  static native long OpenThread(int access, boolean inherit, int tid);

  static native boolean GetThreadTimes(
      long thread, Pointer created, Pointer ended, Pointer kernel, Pointer user);

  static native boolean QueryThreadCycleTime(long thread, long[] cycles);

  /** Negative if it failed. */
  static native int GetThreadDescription(long thread, PointerByReference description);

  static native long CreateToolhelp32Snapshot(int parts, int pid);

  static native boolean Module32FirstW(long snapshot, Pointer module);

  static native boolean Module32NextW(long snapshot, Pointer module);

  static native long CreateFileW(
      WString path, int access, int sharing, long security, int creation, int flags, long template);

  static native boolean GetFileInformationByHandle(long file, int[] information);

  static native boolean GetFileInformationByHandleEx(long file, int kind, long[] into, int bytes);

  static native long CreateNamedPipeW(
      WString name,
      int access,
      int mode,
      int instances,
      int outBytes,
      int inBytes,
      int timeout,
      long security);

  static native boolean PeekNamedPipe(
      long pipe, long into, int length, long read, int[] available, long leftOfMessage);

  static native boolean ReadFile(long file, byte[] into, int length, int[] read, long overlapped);
}
