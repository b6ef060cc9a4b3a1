package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.nightjar.recorder.threads.ThreadSampler;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.ThreadWriter;
import org.nightjar.system.Machine;
import org.nightjar.system.ThreadCounters;

/** The threads of the processes that were asked for, and of a command that it launches. */
final class ThreadTap implements Tap {
  // The kernel updates a running thread's time every few milliseconds, which would distort the rate
  // of a much shorter last interval.
  private static final Duration SHORTEST_LAST_INTERVAL = Duration.ofMillis(250);
  private static final Duration PATIENCE_FOR_STACKS = Duration.ofSeconds(2);

  private final Duration interval;
  private final ThreadCounters counters;
  private final ThreadSampler sampler;
  private final @Nullable LaunchedCommand command;
  private @Nullable ThreadWriter writer;
  private long lastSampleNs;

  ThreadTap(Machine machine, Plan plan, @Nullable LaunchedCommand command, Journal journal)
      throws IOException {
    this.command = command;
    interval = plan.interval();
    counters = machine.threadCounters();
    sampler =
        new ThreadSampler(
            new ThreadSampler.Targets(plan.pids(), plan.names(), plan.stacks()),
            machine.processes(),
            counters,
            new LiveSamplerHost(journal));
  }

  @Override
  public String name() {
    List<String> names = new ArrayList<>(sampler.descriptions());
    if (command != null) {
      names.add(command.program());
    }
    return "threads of " + String.join(" and ", names);
  }

  @Override
  public Duration period() {
    return interval;
  }

  @Override
  public void start(RecordingWriter recording) throws IOException {
    ThreadWriter opened = recording.newThreadWriter(counters.tickNs());
    opened.setCpuInTicks(counters.countsCpuInTicks());
    writer = opened;
    // Also the moment that a launched command's threads count from.
    step();
    if (command != null) {
      sampler.launch(command.words(), command::launch, opened);
    }
  }

  @Override
  public boolean step() throws IOException {
    sampler.sample(Objects.requireNonNull(writer));
    lastSampleNs = System.nanoTime();
    return sampler.hasWork();
  }

  @Override
  public void finish() throws IOException {
    if (sampler.hasWork()) {
      sampler.awaitStacks(PATIENCE_FOR_STACKS);
      long due = lastSampleNs + Math.min(interval.toNanos(), SHORTEST_LAST_INTERVAL.toNanos());
      while (due - System.nanoTime() > 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      step();
    }
  }

  @Override
  public void close() throws IOException {
    try (sampler) {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
