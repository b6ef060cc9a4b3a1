package org.nightjar.recorder.threads;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.nightjar.recording.TakenStack;
import org.nightjar.recording.common.DumpedThread;
import org.nightjar.recording.common.ThreadDumpParser;
import org.nightjar.system.Jvm;

/** What is kept of a JVM's thread dump: every name, and the stacks that were wanted. */
final class ThreadDump {
  private static final int MAX_NAME = 256;
  private static final int MAX_FRAMES = 256;
  private static final String HOLDS = "- locked <";
  private static final String WAITS = "- waiting to lock <";

  private final Map<Integer, String> names = new HashMap<>();
  private final Map<Integer, DumpedThread> stacks = new HashMap<>();
  private final Map<String, Integer> waitersByLock = new HashMap<>();

  private ThreadDump() {}

  static ThreadDump take(Jvm jvm, Set<Integer> wantedTids)
      throws Jvm.NoDumpException, InterruptedException {
    ThreadDump dump = new ThreadDump();
    IntUnaryOperator tids = jvm.dumpedIds();
    ThreadDumpParser parser =
        new ThreadDumpParser(thread -> dump.add(tids.applyAsInt(thread.nid()), thread, wantedTids));
    jvm.dumpThreads(parser::accept);
    parser.finish();
    return dump;
  }

  private void add(int tid, DumpedThread thread, Set<Integer> wantedTids) {
    names.put(tid, thread.name().substring(0, Math.min(thread.name().length(), MAX_NAME)));
    if (wantedTids.contains(tid)) {
      stacks.put(tid, thread);
    }
    thread.frames().stream()
        .filter(line -> line.startsWith(WAITS))
        .forEach(line -> waitersByLock.merge(line.substring(WAITS.length()), 1, Integer::sum));
  }

  int threadCount() {
    return names.size();
  }

  Optional<String> nameOf(int tid) {
    return Optional.ofNullable(names.get(tid));
  }

  /** Adds what the JVM said of a thread to what the system did. */
  TakenStack complete(int tid, TakenStack seen) {
    DumpedThread thread = stacks.get(tid);
    if (thread == null || thread.frames().isEmpty()) {
      return seen.withoutFrames(
          thread == null
              ? "The JVM did not list this thread: it had ended, or native code started it."
              : "The thread was running no Java code.");
    }
    List<String> frames =
        thread.frames().stream().limit(MAX_FRAMES).map(this::withWaiters).toList();
    return new TakenStack(seen.monotonicNs(), thread.state(), seen.waitChannel(), frames, "");
  }

  /** The threads that a hot one holds up are idle, so their own stacks are not kept. */
  private String withWaiters(String line) {
    Integer waiters =
        line.startsWith(HOLDS) ? waitersByLock.get(line.substring(HOLDS.length())) : null;
    return waiters == null
        ? line
        : line + ", which " + waiters + (waiters == 1 ? " thread waits for" : " threads wait for");
  }
}
