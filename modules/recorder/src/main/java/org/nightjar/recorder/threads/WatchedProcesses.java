package org.nightjar.recorder.threads;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.ProcessProbe;

/**
 * The processes being watched. A descendant stays one when its parent ends.
 *
 * <p>A process that ends takes its last moments with it, and a short one is never seen. Its parent
 * learns its total, though. What that holds beyond the samples counts as exited threads of the
 * parent, so a family adds up to what time(1) would print. Parents are read before their children,
 * so a child that ends meanwhile is missed for one sample, and never counted twice.
 */
final class WatchedProcesses implements Closeable {
  private final ThreadCounters counters;
  private final boolean stacks;
  private final SamplerHost host;
  private final IntConsumer onEnd;
  private final Map<Integer, ProcessWatch> byPid = new HashMap<>();
  private final List<ProcessWatch> eldestFirst = new ArrayList<>();
  private @Nullable CommandWatch command;
  private long listedNs = Long.MAX_VALUE;

  WatchedProcesses(ThreadCounters counters, boolean stacks, SamplerHost host, IntConsumer onEnd) {
    this.counters = counters;
    this.stacks = stacks;
    this.host = host;
    this.onEnd = onEnd;
  }

  List<ProcessWatch> all() {
    return eldestFirst;
  }

  boolean isEmpty() {
    return byPid.isEmpty() && command == null;
  }

  /** A process that starts from this time on counts from zero, if the next sample finds it. */
  void listedAt(long nowNs) {
    listedNs = nowNs;
  }

  /** Null if there is no such process. */
  @Nullable ProcessWatch add(int pid) throws IOException {
    ProcessWatch known = byPid.get(pid);
    if (known != null) {
      return known;
    }
    ProcessProbe probe = counters.open(pid);
    return probe == null ? null : add(pid, probe);
  }

  private ProcessWatch add(int pid, ProcessProbe probe) throws IOException {
    ProcessWatch watch =
        new ProcessWatch(pid, probe, counters, probe.startNs() >= listedNs, stacks, host);
    byPid.put(pid, watch);
    eldestFirst.add(watch);
    return watch;
  }

  void addDescendants(KnownProcesses table) throws IOException {
    // Pids wrap around, so a child may be listed before its parent.
    for (int before = -1; before < byPid.size(); ) {
      before = byPid.size();
      for (int pid : table.pids()) {
        if (byPid.containsKey(table.parentOf(pid))
            && !byPid.containsKey(pid)
            && pid != KnownProcesses.RECORDER) {
          addIfStillAChild(pid);
        }
      }
    }
    eldestFirst.sort(Comparator.comparingLong(ProcessWatch::startNs));
  }

  private void addIfStillAChild(int pid) throws IOException {
    ProcessProbe probe = counters.open(pid);
    if (probe != null && byPid.containsKey(probe.parentPid())) {
      add(pid, probe);
    } else if (probe != null) {
      probe.close();
    }
  }

  void launch(List<String> words, ThreadSampler.Launch launch, ThreadWriter writer)
      throws IOException {
    CommandWatch launched = new CommandWatch(words, launch, counters, writer);
    command = launched;
    ProcessWatch watch = add(launched.pid());
    if (watch != null) {
      watch.useKey(launched.key());
    }
  }

  void readCounters(ThreadWriter writer) throws IOException {
    if (command != null) {
      command.readRecorder();
    }
    List<ProcessWatch> gone = new ArrayList<>();
    for (ProcessWatch watch : eldestFirst) {
      // One that has ended is kept for as long as its total may yet reach a watched parent.
      if (!watch.readCounters(writer)
          || (watch.isDead() && parentOf(watch) == null && !isCommand(watch.pid()))) {
        gone.add(watch);
      }
    }
    for (int i = gone.size() - 1; i >= 0; i--) {
      end(gone.get(i), writer);
    }
    if (!gone.isEmpty()) {
      eldestFirst.removeIf(watch -> !byPid.containsKey(watch.pid()));
    }
    for (ProcessWatch watch : eldestFirst) {
      watch.writeExitedThreads(writer);
    }
    if (command != null && byPid.containsKey(command.pid())) {
      command.stillRuns();
    } else if (command != null) {
      command.end(writer);
      command = null;
    }
  }

  private void end(ProcessWatch watch, ThreadWriter writer) throws IOException {
    ProcessWatch parent = parentOf(watch);
    if (parent != null) {
      parent.childEnded(watch);
    }
    byPid.remove(watch.pid());
    watch.endThreads(writer);
    watch.close();
    if (command != null && isCommand(watch.pid())) {
      command.accountFor(watch);
    } else {
      watch.writeExitedThreads(writer);
      writer.end(watch.key());
      watch.reportedAs().ifPresent(this::reportEnd);
    }
    onEnd.accept(watch.pid());
  }

  private void reportEnd(String description) {
    String sentence = "Process " + description + " ended.";
    host.note(Kind.PROCESS_ENDED, description, sentence, 0, 0);
    host.warn(sentence);
  }

  void round(long number, long lengthNs, ThreadWriter writer) throws IOException {
    long nowNs = counters.nowNs();
    for (ProcessWatch watch : eldestFirst) {
      ProcessWatch parent = parentOf(watch);
      if (!watch.readGauges(number) && parent != null) {
        parent.gauges().childEnded(watch.gauges());
      }
    }
    for (ProcessWatch watch : eldestFirst) {
      watch.endRound(lengthNs, nowNs, writer);
    }
  }

  private @Nullable ProcessWatch parentOf(ProcessWatch watch) {
    return byPid.get(watch.parentPid());
  }

  private boolean isCommand(int pid) {
    return command != null && command.pid() == pid;
  }

  @Override
  public void close() throws IOException {
    for (ProcessWatch watch : eldestFirst) {
      watch.close();
    }
    if (command != null) {
      command.close();
    }
  }
}
