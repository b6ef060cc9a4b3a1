package org.nightjar.recording;

/**
 * Receives thread samples. All calls up to a {@link #sampleEnded} belong to that sample, and a
 * thread that is not mentioned did not change.
 *
 * <p>Keys are small positive numbers. Processes and threads share them, and none is used twice.
 */
public interface ThreadListener {
  /** A process is watched from this sample on. Comes before its threads. */
  default void processAppeared(int key, int pid, String name, String commandLine) {}

  /** A process took another name, as it does when it executes another program. */
  default void processRenamed(int key, String name, String commandLine) {}

  /** The process was gone at this sample. Comes after the end of its threads. */
  default void processEnded(int key) {}

  /**
   * A thread is watched from this sample on; its counters follow within the sample.
   *
   * @param bornWhileWatched if true, its counters were zero at the previous sample, and there is
   *     such a sample; if false, its first counters are a baseline
   */
  void threadAppeared(int key, int pid, int tid, String name, boolean bornWhileWatched);

  void threadRenamed(int key, String name);

  /** The thread's totals since its birth. They never fall. */
  void countersChanged(int key, long cpuNs, long userNs, long kernelNs, long waitNs, long switches);

  /** The thread was gone at this sample. */
  void threadEnded(int key);

  /**
   * The CPU time of a process that no thread's counters hold, because the threads ended between
   * samples.
   *
   * @param cpuNs the total since the process was first watched; it starts at zero and never falls
   */
  void exitedThreadsChanged(int processKey, int pid, long cpuNs);

  /** Rates should come from the monotonic time, since the wall clock may step. */
  void sampleEnded(long epochNs, long monotonicNs);
}
