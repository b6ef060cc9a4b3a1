package org.nightjar.system;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;

/** The few system calls that the JDK does not offer. */
public interface Libc extends Library {
  Libc INSTANCE = Native.load("c", Libc.class);

  int if_nametoindex(String name);

  void pipe(int[] descriptors) throws LastErrorException;

  int openat(int folder, byte[] name, int flags) throws LastErrorException;

  NativeLong readlinkat(int folder, String name, byte[] target, NativeLong size)
      throws LastErrorException;

  int poll(byte[] requests, NativeLong count, int timeoutMs);

  String strerror(int error);

  int socket(int domain, int type, int protocol);

  int ioctl(int descriptor, NativeLong request, byte[] argument);

  int ferror(Pointer stream);

  void setbuffer(Pointer stream, Pointer buffer, NativeLong size);

  int setfsuid(int uid);

  int setfsgid(int gid);

  int getgrouplist(String user, int gid, int[] groups, int[] count);

  void setgroups(NativeLong count, int[] groups) throws LastErrorException;

  void kill(int pid, int signal);

  void close(int descriptor);

  void setxattr(String path, String name, byte[] value, NativeLong size, int flags)
      throws LastErrorException;
}
