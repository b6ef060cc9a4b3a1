package org.nightjar.engine.core;

import org.jspecify.annotations.Nullable;

/** The three native calls. Requests and replies are the messages of core.proto. */
final class NativeCore {
  private static boolean loaded;

  private NativeCore() {}

  /** Not a static initialiser, whose failure would tell its cause only to the first caller. */
  static synchronized void load() {
    if (!loaded) {
      System.loadLibrary("nightjar");
      loaded = true;
    }
  }

  static native long open();

  /** The bounds of {@code lent} are not checked. */
  static native byte[] call(
      long session, byte[] request, byte @Nullable [] lent, int from, int end);

  static native void close(long session);
}
