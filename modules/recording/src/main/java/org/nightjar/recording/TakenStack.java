package org.nightjar.recording;

import java.util.List;
import org.nightjar.recording.common.DumpedThread;

/**
 * What a thread was doing at one moment.
 *
 * @param monotonicNs on the clock of the samples
 * @param waitChannel the kernel function in which it slept, or empty
 * @param frames as in {@link DumpedThread}; empty if there is no stack
 * @param note a sentence that says why there are no frames, or empty
 */
public record TakenStack(
    long monotonicNs, String state, String waitChannel, List<String> frames, String note) {
  /** The same moment without frames, and why. */
  public TakenStack withoutFrames(String reason) {
    return new TakenStack(monotonicNs, state, waitChannel, List.of(), reason);
  }
}
