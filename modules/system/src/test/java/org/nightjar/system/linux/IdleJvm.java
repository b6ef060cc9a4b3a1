package org.nightjar.system.linux;

import java.io.IOException;

/** Echoes its input, in a thread with a long name. */
final class IdleJvm {
  static final String THREAD = "a \"long\" name, größer than 15 bytes 🦉";

  private IdleJvm() {}

  public static void main(String[] arguments) {
    new Thread(IdleJvm::echo, THREAD).start();
  }

  private static void echo() {
    try {
      for (int next = System.in.read(); next >= 0; next = System.in.read()) {
        System.out.write(next);
        System.out.flush();
      }
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
