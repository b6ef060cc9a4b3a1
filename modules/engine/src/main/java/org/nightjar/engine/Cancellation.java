package org.nightjar.engine;

import java.util.concurrent.CancellationException;

/**
 * Lets long work be abandoned. Interrupts are not used for this, since one closes any file channel
 * that its thread is reading, for every other reader too.
 */
@FunctionalInterface
public interface Cancellation {
  Cancellation NEVER = () -> false;

  boolean requested();

  default void check() {
    if (requested()) {
      throw new CancellationException();
    }
  }
}
