package org.nightjar.engine.core;

/** The three native calls. Requests and replies are the messages of core.proto. */
final class NativeCore {
  static {
    System.loadLibrary("nightjar");
  }

  private NativeCore() {}

  static native long open();

  static native byte[] call(long session, byte[] request);

  static native void close(long session);
}
