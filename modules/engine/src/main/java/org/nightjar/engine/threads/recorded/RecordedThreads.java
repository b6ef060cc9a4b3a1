package org.nightjar.engine.threads.recorded;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.threads.ProcessPort;
import org.nightjar.engine.threads.SamplesBuilder;
import org.nightjar.engine.threads.SeriesBuilder;
import org.nightjar.engine.threads.Stack;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.proto.recording.ListeningPorts;
import org.nightjar.proto.recording.MachineCpu;
import org.nightjar.proto.recording.ProcessUsage;
import org.nightjar.proto.recording.WatchedProcess;
import org.nightjar.recording.Recording;
import org.nightjar.recording.TakenStack;
import org.nightjar.recording.ThreadListener;
import org.nightjar.recording.ThreadReader;

/** Builds thread series from a recording's samples as they come. */
public final class RecordedThreads implements ThreadListener {
  private record LiveProcess(int pid, int firstSample, RecordedGauges gauges) {}

  private record UntimedStack(ThreadId thread, TakenStack stack) {}

  /** An hour of 500 busy threads is still shown anew at every look. */
  private static final long MOVES_PER_LOOK = 2_000_000;

  private final SamplesBuilder samples = new SamplesBuilder(1);
  private final RecordedTimes times;
  private final RecordedGauges machine = new RecordedGauges(samples, 0);
  private final Map<Integer, SeriesBuilder> series = new HashMap<>();
  private final Map<Integer, LiveProcess> processes = new HashMap<>();
  private final List<UntimedStack> stacks = new ArrayList<>();
  private final RecordedTitle title = new RecordedTitle();
  private @Nullable MachineCpu machineBefore;

  private RecordedThreads(long shift) {
    times = new RecordedTimes(samples, shift);
  }

  public static ThreadSource open(Recording recording, long shift, Consumer<String> warnings) {
    RecordedThreads threads = new RecordedThreads(shift);
    ThreadReader reader = recording.threadReader();
    PacedSnapshots snapshots = new PacedSnapshots(threads.samples, MOVES_PER_LOOK);
    return new ThreadSource(
        threads.title::text,
        () -> {
          try {
            boolean running = recording.state() == Recording.State.RUNNING;
            reader.read(threads, warnings);
            return snapshots.look(running);
          } catch (IOException e) {
            throw InputException.reading(recording.folder(), e);
          }
        });
  }

  @Override
  public void processAppeared(WatchedProcess process) {
    int pid = process.getPid();
    processes.put(
        process.getKey(),
        new LiveProcess(pid, samples.currentSample() - 1, new RecordedGauges(samples, pid)));
    processRenamed(process);
  }

  @Override
  public void processRenamed(WatchedProcess process) {
    String name = RecordedTitle.of(process);
    samples.nameProcess(process.getPid(), name);
    title.name(process.getKey(), name);
  }

  @Override
  public void processEnded(int key) {
    ifLive(series.remove(key), exited -> exited.endAt(samples.currentSample()));
    ifLive(processes.remove(key), ended -> ended.gauges().endAt(samples.currentSample() - 1));
  }

  @Override
  public void threadAppeared(int key, int pid, int tid, String name, boolean bornWhileWatched) {
    int first = samples.currentSample() - (bornWhileWatched ? 1 : 0);
    series.put(key, samples.thread(new ThreadId(pid, tid, name), first));
  }

  @Override
  public void threadRenamed(int key, String name) {
    ifLive(series.get(key), thread -> thread.rename(name));
  }

  @Override
  public void countersChanged(
      int key, long cpuNs, long userNs, long kernelNs, long waitNs, long switches) {
    ifLive(series.get(key), thread -> thread.set(cpuNs, userNs, kernelNs, waitNs, switches));
  }

  @Override
  public void cyclesChanged(int key, long cycles) {
    ifLive(series.get(key), thread -> thread.setCycles(cycles));
  }

  @Override
  public void cpuMovesInSteps(long stepNs) {
    samples.setTick(stepNs);
  }

  @Override
  public void threadEnded(int key) {
    ifLive(series.remove(key), thread -> thread.endAt(samples.currentSample() - 1));
  }

  @Override
  public void exitedThreadsChanged(int processKey, int pid, long cpuNs) {
    ThreadId row = new ThreadId(pid, 0, ThreadId.EXITED);
    ifLive(
        processes.get(processKey),
        process ->
            series
                .computeIfAbsent(processKey, key -> samples.thread(row, process.firstSample()))
                .set(cpuNs));
  }

  @Override
  public void usageChanged(ProcessUsage usage) {
    ifLive(processes.get(usage.getProcessKey()), process -> process.gauges().set(usage));
  }

  @Override
  public void portsChanged(ListeningPorts ports) {
    ifLive(
        processes.get(ports.getProcessKey()),
        process ->
            ports
                .getPortsList()
                .forEach(
                    port ->
                        samples.add(
                            new ProcessPort(process.pid(), port.getUdp(), port.getPort()))));
  }

  @Override
  public void machineRead(MachineCpu now) {
    ifLive(machineBefore, before -> machine.set(before, now));
    machineBefore = now;
  }

  @Override
  public void stackTaken(int threadKey, TakenStack stack) {
    ifLive(series.get(threadKey), thread -> stacks.add(new UntimedStack(thread.id(), stack)));
  }

  @Override
  public void sampleEnded(long epochNs, long monotonicNs) {
    long time = times.endSample(epochNs, monotonicNs);
    for (UntimedStack each : stacks) {
      TakenStack taken = each.stack();
      samples.add(
          new Stack(
              time - (monotonicNs - taken.monotonicNs()),
              each.thread(),
              taken.state(),
              taken.frames(),
              taken.waitChannel(),
              taken.note()));
    }
    stacks.clear();
  }

  private static <T> void ifLive(@Nullable T found, Consumer<T> action) {
    if (found != null) {
      action.accept(found);
    }
  }
}
