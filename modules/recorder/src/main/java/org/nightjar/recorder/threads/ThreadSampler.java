package org.nightjar.recorder.threads;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nightjar.proto.recording.MachineCpu;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.Processes;
import org.nightjar.system.ThreadCounters;

/**
 * Takes samples when asked. What costs more than reading counters is done in rounds, which are at
 * most one a second whatever the interval. For one thread at a time.
 */
public final class ThreadSampler implements Closeable {
  /** What to watch, besides a launched command. */
  public record Targets(List<Integer> pids, List<String> names, boolean stacks) {}

  /** Starts a process and returns its pid. */
  public interface Launch {
    int start() throws IOException;
  }

  private static final long SHORTEST_ROUND_NS = Duration.ofMillis(900).toNanos();
  private static final long HOLD_UP_NS = Duration.ofMillis(20).toNanos();

  private final ThreadCounters counters;
  private final SamplerHost host;
  private final KnownProcesses table;
  private final NameFinder finder;
  private final WatchedProcesses watched;
  private final List<String> descriptions = new ArrayList<>();
  private long lastPassNs;
  private long lastRoundNs;
  private long rounds;

  /** Finds the targets, and writes nothing yet. */
  public ThreadSampler(
      Targets targets, Processes processes, ThreadCounters counters, SamplerHost host)
      throws IOException {
    this.counters = counters;
    this.host = host;
    table = new KnownProcesses(processes);
    finder = new NameFinder(targets.names(), processes, table, host);
    watched = new WatchedProcesses(counters, targets.stacks(), host, finder::ended);
    try {
      for (int pid : targets.pids()) {
        descriptions.add(watchAskedFor(pid, processes.find(pid)));
      }
      findProcesses();
      descriptions.addAll(finder.describeStart());
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private String watchAskedFor(int pid, Optional<ProcessInfo> found) throws IOException {
    if (found.isPresent() && found.get().pid() != pid) {
      int owner = found.get().pid();
      throw new IOException(
          pid + " is a thread of process " + owner + "; use --pid " + owner + ".");
    }
    ProcessWatch watch = found.isPresent() ? watched.add(pid) : null;
    if (watch == null) {
      throw new IOException("There is no process " + pid + " that you can see; check it with ps.");
    }
    watch.reportEndAs(watch.description());
    return watch.description();
  }

  /** The targets as they were found at the start, for the user. */
  public List<String> descriptions() {
    return descriptions;
  }

  /** Launches a command and watches it from its birth. A sample must have been taken before. */
  public void launch(List<String> words, Launch launch, ThreadWriter writer) throws IOException {
    watched.launch(words, launch, writer);
  }

  /** Whether another sample could hold anything. */
  public boolean hasWork() {
    return !watched.isEmpty() || finder.isLooking();
  }

  public void sample(ThreadWriter writer) throws IOException {
    watched.all().forEach(watch -> watch.collectStacks(writer));
    findProcesses();
    long epochNs;
    long monotonicNs;
    boolean again = false;
    // Counters that were read long after their time would show as a spike.
    do {
      monotonicNs = host.monotonicNs();
      epochNs = host.epochNs();
      watched.readCounters(writer);
      long passNs = host.monotonicNs() - monotonicNs;
      again = !again && passNs > Math.max(HOLD_UP_NS, 3 * lastPassNs);
      lastPassNs = passNs;
    } while (again);
    finder.announce();
    if (rounds == 0 || monotonicNs - lastRoundNs >= SHORTEST_ROUND_NS) {
      watched.round(rounds++, monotonicNs - lastRoundNs, writer);
      writer.setMachine(machine());
      lastRoundNs = monotonicNs;
    }
    writer.endSample(epochNs, monotonicNs);
  }

  /** Gives thread dumps that are under way a moment to get into the last sample. */
  public void awaitStacks(Duration patience) {
    long deadlineNs = System.nanoTime() + patience.toNanos();
    watched.all().forEach(watch -> watch.finishStacks(deadlineNs));
  }

  private void findProcesses() throws IOException {
    long listedNs = counters.nowNs();
    boolean changed = table.refresh();
    for (NameFinder.Match match : finder.search()) {
      ProcessWatch watch = watched.add(match.pid());
      if (watch != null) {
        watch.reportEndAs(match.description());
        finder.found(match);
        changed = true;
      }
    }
    if (changed) {
      watched.addDescendants(table);
    }
    watched.listedAt(listedNs);
  }

  private MachineCpu machine() throws IOException {
    ThreadCounters.MachineTime time = counters.machineTime();
    return MachineCpu.newBuilder()
        .setBusyTicks(time.busy())
        .setIdleTicks(time.idle())
        .setIoWaitTicks(time.ioWait())
        .setStolenTicks(time.stolen())
        .build();
  }

  @Override
  public void close() throws IOException {
    watched.close();
  }
}
