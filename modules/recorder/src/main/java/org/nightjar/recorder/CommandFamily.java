package org.nightjar.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.Processes;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.ProcessProbe;

/**
 * Samples a launched command and its descendants.
 *
 * <p>A process that ends takes its last moments with it, and a short one is never seen. Its parent
 * learns its total, though. What those totals hold beyond the samples counts as exited threads of
 * the command, so the family adds up to what time(1) would print.
 */
final class CommandFamily implements Closeable {
  private final ThreadCounters counters;
  private final ThreadWriter writer;
  private final Processes.Descendants descendants;
  private final ProcessProbe recorder;
  private final List<ProcessWatch> members = new ArrayList<>();
  private final @Nullable ProcessWatch root;
  private final int rootKey;
  private long otherChildrenNs;
  private long endedMembersNs;
  private long unseenNs;
  private long writtenNs;

  /**
   * Starts watching a command that was just launched.
   *
   * @param recorder this process, last read before the launch
   */
  CommandFamily(
      int pid,
      List<String> words,
      ProcessProbe recorder,
      Processes processes,
      ThreadCounters counters,
      ThreadWriter writer)
      throws IOException {
    this.recorder = recorder;
    this.counters = counters;
    this.writer = writer;
    descendants = processes.descendantsOf(pid);
    otherChildrenNs = recorder.childrenCpuNs();
    String program = words.get(0);
    rootKey =
        writer.addProcess(
            pid, program.substring(program.lastIndexOf('/') + 1), String.join(" ", words));
    root = watch(pid);
    if (root != null) {
      root.useKey(rootKey);
    }
  }

  void sample() throws IOException {
    for (int pid : descendants.findNew()) {
      watch(pid);
    }
    // Parents are read before their children. So a child that ends meanwhile is missed for one
    // sample, and never counted twice.
    recorder.read();
    long waitedForNs = 0;
    for (ProcessWatch member : List.copyOf(members)) {
      waitedForNs += sample(member);
    }
    if (members.contains(root)) {
      otherChildrenNs = recorder.childrenCpuNs();
    } else {
      // Two ticks allow for the rounding of the figure that is subtracted.
      waitedForNs += recorder.childrenCpuNs() - otherChildrenNs - 2 * counters.tickNs();
    }
    unseenNs = Math.max(unseenNs, waitedForNs - endedMembersNs);
    long exitedNs = unseenNs + (root == null ? 0 : root.exitedNs());
    if (exitedNs > writtenNs) {
      writtenNs = exitedNs;
      writer.setExitedThreads(rootKey, exitedNs);
    }
  }

  @Override
  public void close() throws IOException {
    for (ProcessWatch member : members) {
      member.close();
    }
  }

  /** Returns the CPU time of the children that the member has waited for, or 0 if it is gone. */
  private long sample(ProcessWatch member) throws IOException {
    // The root's figure is written together with the family's, also after its end.
    boolean isRoot = member.key() == rootKey;
    long exitedBefore = member.exitedNs();
    if (member.sample(writer)) {
      if (!isRoot && member.exitedNs() > exitedBefore) {
        writer.setExitedThreads(member.key(), member.exitedNs());
      }
      return member.childrenCpuNs();
    }
    member.endThreads(writer);
    if (!isRoot) {
      writer.end(member.key());
    }
    member.close();
    members.remove(member);
    endedMembersNs += member.accountedNs();
    return 0;
  }

  private @Nullable ProcessWatch watch(int pid) throws IOException {
    ProcessProbe probe = counters.open(pid);
    if (probe == null) {
      return null;
    }
    ProcessWatch member = new ProcessWatch(pid, probe, counters, true);
    members.add(member);
    return member;
  }
}
