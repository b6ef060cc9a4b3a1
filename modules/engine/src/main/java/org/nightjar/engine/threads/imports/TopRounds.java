package org.nightjar.engine.threads.imports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.imports.TopFrame.Task;
import org.nightjar.engine.time.Nanos;

/** Turns top's frames into rounds. The first frame only gives the totals to count from. */
final class TopRounds implements Consumer<TopFrame> {
  /** Takes a round, and the ids of the threads that were on a core as it ended. */
  interface Listener {
    void accept(Round round, Set<Long> running);
  }

  private final Listener rounds;
  private final Map<Long, Long> pids = new HashMap<>();
  private Map<Long, Task> before = Map.of();
  private long beforeTime = Round.UNKNOWN;
  private boolean first = true;
  private boolean skippedFrame;

  TopRounds(Listener rounds) {
    this.rounds = rounds;
  }

  @Override
  public void accept(TopFrame frame) {
    if (frame.time == beforeTime) {
      // Frames less than a second apart bear one time.
      skippedFrame = true;
      return;
    }
    findProcesses(frame);
    if (beforeTime != Round.UNKNOWN && frame.time > beforeTime) {
      endRound(frame);
    }
    before = new HashMap<>();
    frame.tasks.forEach(task -> before.put(task.tid(), task));
    beforeTime = frame.time;
    skippedFrame = false;
  }

  /**
   * Without a TGID, threads that share an address space's size are one process, led by the first.
   */
  private void findProcesses(TopFrame frame) {
    Map<String, List<Task>> leaders = new HashMap<>();
    List<Task> fresh = new ArrayList<>();
    for (Task task : frame.tasks.stream().sorted(Comparator.comparingLong(Task::tid)).toList()) {
      if (task.pid() > 0 || frame.listsProcesses || task.owner().isEmpty()) {
        pids.put(task.tid(), task.pid() > 0 ? task.pid() : task.tid());
      } else if (!pids.containsKey(task.tid())) {
        fresh.add(task);
      } else {
        List<Task> alike = leaders.computeIfAbsent(task.owner(), owner -> new ArrayList<>());
        if (alike.stream().noneMatch(leader -> pidOf(leader) == pidOf(task))) {
          alike.add(task);
        }
      }
    }
    for (Task task : fresh) {
      List<Task> alike = leaders.computeIfAbsent(task.owner(), owner -> new ArrayList<>());
      Optional<Task> leader = leaderOf(task, alike);
      pids.put(task.tid(), pidOf(leader.orElse(task)));
      if (leader.isEmpty()) {
        alike.add(task);
      }
    }
  }

  /** Copies of one program are of one size, but seldom share the same amount of memory. */
  private static Optional<Task> leaderOf(Task task, List<Task> alike) {
    return alike.stream()
        .filter(leader -> leader.shared().equals(task.shared()))
        .findFirst()
        .or(() -> alike.stream().findFirst().filter(first -> !first.name().equals(task.name())));
  }

  private long pidOf(Task task) {
    return pids.getOrDefault(task.tid(), task.tid());
  }

  private void endRound(TopFrame frame) {
    Round round = new Round(frame.time);
    round.start = first ? beforeTime : Round.UNKNOWN;
    first = false;
    Set<Long> running = new HashSet<>();
    for (Task task : frame.tasks) {
      long pid = pidOf(task);
      Round.Row row = new Round.Row(pid, task.name());
      row.cpu = share(task, frame.time - beforeTime);
      round.threads.put(task.tid(), row);
      round.listsIdle |= task.share() == 0;
      if (!task.owner().isEmpty()) {
        round.note(pid, Gauge.MEMORY, task.memory());
      }
      if (task.running()) {
        running.add(task.tid());
      }
    }
    round.note(
        0, Gauge.MACHINE_CPU, 100 - mean(frame, TopFrame.IDLE) - mean(frame, TopFrame.IO_WAIT));
    round.note(0, Gauge.MACHINE_IO_WAIT, mean(frame, TopFrame.IO_WAIT));
    round.note(0, Gauge.MACHINE_STEAL, mean(frame, TopFrame.STEAL));
    rounds.accept(round, running);
  }

  private static double mean(TopFrame frame, int state) {
    return frame.cpuStates.stream().mapToDouble(line -> line[state]).average().orElse(Double.NaN);
  }

  /**
   * TIME+ is exact, but the clock shows whole seconds, so a rate from it may be a second's worth
   * off. Where that explains the difference, %CPU is right. Where it does not, %CPU covers only a
   * moment, as in a loop of top -n 1, or is divided by the number of cores.
   */
  private double share(Task task, long length) {
    Task earlier = before.get(task.tid());
    double used = earlier == null ? task.total() : task.total() - earlier.total();
    if (!(used >= 0) || (earlier == null && used > length)) {
      return task.share();
    }
    double difference = Math.abs(used - task.share() * length);
    boolean clockIsCoarse =
        !skippedFrame
            && difference > 2 * RoundTotals.TICK
            && difference <= task.share() * Nanos.SECOND;
    return clockIsCoarse ? task.share() : used / length;
  }
}
