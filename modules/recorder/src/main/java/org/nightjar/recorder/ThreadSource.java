package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.Machine;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.Processes;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.ProcessProbe;

/** The threads of the processes that were asked for, and of a command that it launches. */
final class ThreadSource implements Source {
  // The kernel updates a running thread's time every few milliseconds, which would distort the rate
  // of a much shorter last interval.
  private static final Duration SHORTEST_LAST_INTERVAL = Duration.ofMillis(250);

  private final Duration interval;
  private final Processes processes;
  private final ThreadCounters counters;
  private final Journal journal;
  private final @Nullable LaunchedCommand command;
  private final List<ProcessWatch> watches = new ArrayList<>();
  private final String name;
  private @Nullable ThreadWriter writer;
  private @Nullable ProcessProbe self;
  private @Nullable CommandFamily family;
  private long lastSampleNs;

  ThreadSource(Machine machine, Plan plan, @Nullable LaunchedCommand command, Journal journal)
      throws IOException {
    this.command = command;
    this.journal = journal;
    interval = plan.interval();
    processes = machine.processes();
    counters = machine.threadCounters();
    List<String> names = new ArrayList<>();
    try {
      for (int pid : plan.pids()) {
        ProcessWatch watch = attach(pid);
        watches.add(watch);
        names.add(describe(watch));
      }
    } catch (IOException e) {
      close();
      throw e;
    }
    if (command != null) {
      names.add(command.program());
    }
    name = "threads of " + String.join(" and ", names);
  }

  private ProcessWatch attach(int pid) throws IOException {
    Optional<ProcessInfo> found = processes.find(pid);
    if (found.isPresent() && found.get().pid() != pid) {
      int owner = found.get().pid();
      throw new IOException(
          pid + " is a thread of process " + owner + "; use --pid " + owner + ".");
    }
    ProcessProbe probe = found.isPresent() ? counters.open(pid) : null;
    if (probe == null) {
      throw new IOException("There is no process " + pid + " that you can see; check it with ps.");
    }
    return new ProcessWatch(pid, probe, counters, false);
  }

  private static String describe(ProcessWatch watch) {
    return watch.name() + " (pid " + watch.pid() + ")";
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Duration period() {
    return interval;
  }

  @Override
  public void start(RecordingWriter recording) throws IOException {
    ThreadWriter opened = recording.newThreadWriter(counters.tickNs());
    writer = opened;
    // Also the moment that a launched command's threads count from.
    step();
    if (command != null) {
      ProcessProbe recorder =
          Objects.requireNonNull(counters.open((int) ProcessHandle.current().pid()));
      self = recorder;
      family =
          new CommandFamily(
              command.launch(), command.words(), recorder, processes, counters, opened);
    }
  }

  @Override
  public boolean step() throws IOException {
    ThreadWriter out = Objects.requireNonNull(writer);
    long epochNs = WallClock.epochNs();
    lastSampleNs = System.nanoTime();
    for (ProcessWatch watch : List.copyOf(watches)) {
      sample(watch, out);
    }
    if (family != null) {
      family.sample();
    }
    out.endSample(epochNs, lastSampleNs);
    return family != null || !watches.isEmpty();
  }

  private void sample(ProcessWatch watch, ThreadWriter out) throws IOException {
    long exitedBefore = watch.exitedNs();
    boolean alive = watch.sample(out) && !watch.isDead();
    if (watch.exitedNs() > exitedBefore) {
      out.setExitedThreads(watch.key(), watch.exitedNs());
    }
    if (!alive) {
      watch.endThreads(out);
      out.end(watch.key());
      watch.close();
      watches.remove(watch);
      String sentence = "Process " + describe(watch) + " ended.";
      journal.note(Kind.PROCESS_ENDED, describe(watch), sentence);
      journal.warn(sentence);
    }
  }

  @Override
  public void finish() throws IOException {
    if (family != null || !watches.isEmpty()) {
      long due = lastSampleNs + Math.min(interval.toNanos(), SHORTEST_LAST_INTERVAL.toNanos());
      while (due - System.nanoTime() > 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      step();
    }
  }

  @Override
  public void close() throws IOException {
    for (ProcessWatch watch : watches) {
      watch.close();
    }
    if (family != null) {
      family.close();
    }
    if (self != null) {
      self.close();
    }
    if (writer != null) {
      writer.close();
    }
  }
}
