package org.nightjar.engine.threads;

import java.util.List;

/**
 * What a thread was doing at one moment. Texts that do not apply are empty.
 *
 * @param thread its pid is 0 where a dump names none
 * @param state the JVM's or the system's word, such as RUNNABLE
 * @param frames innermost first
 * @param waitChannel where in the kernel it slept
 * @param whyNoFrames a sentence
 */
public record Stack(
    long time,
    ThreadId thread,
    String state,
    List<String> frames,
    String waitChannel,
    String whyNoFrames) {
  /** For people: the state, and then a line for each frame, or what is known instead. */
  public String text() {
    StringBuilder text = new StringBuilder(doing());
    frames.forEach(
        frame -> text.append(frame.startsWith("- ") ? "\n      " : "\n    at ").append(frame));
    if (!whyNoFrames.isEmpty()) {
      text.append(text.isEmpty() ? "" : ". ").append(whyNoFrames);
    }
    return text.toString();
  }

  /** Such as "sleeping in futex". */
  String doing() {
    return waitChannel.isEmpty() ? state : state + " in " + waitChannel;
  }

  public Stack of(ThreadId owner, long at) {
    return new Stack(at, owner, state, frames, waitChannel, whyNoFrames);
  }
}
