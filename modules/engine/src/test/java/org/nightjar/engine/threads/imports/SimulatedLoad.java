package org.nightjar.engine.threads.imports;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.nightjar.engine.time.Nanos;

/** Threads with awkward names and known CPU use, for tests to print as each sampler would. */
record SimulatedLoad(LocalDateTime start, int seconds, List<Task> tasks) {
  private static final List<String> NAMES =
      List.of(
          "worker-1", "C2 CompilerThre", "12 34", "Command", "wörker (a)", "io, \"net\"", "%CPU");

  /** {@code ticks} are the hundredths of a second used in each second. */
  record Task(int pid, int tid, String name, List<Integer> ticks) {
    int ticksUntil(int second) {
      return ticks.stream().limit(second).mapToInt(Integer::intValue).sum();
    }
  }

  /** It starts just before noon or before a new year. Main threads idle. */
  static SimulatedLoad of(Random random) {
    int seconds = 3 + random.nextInt(6);
    List<Task> tasks = new ArrayList<>();
    for (int pid = 100 * (1 + random.nextInt(3)); pid > 0; pid -= 100) {
      tasks.add(new Task(pid, pid, "shop", IntStream.range(0, seconds).mapToObj(i -> 0).toList()));
      for (int tid = pid + 1 + random.nextInt(4); tid > pid; tid--) {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        tasks.add(new Task(pid, tid, name, random.ints(seconds, 10, 101).boxed().toList()));
      }
    }
    LocalDateTime start =
        LocalDateTime.of(2025, 12, 31, random.nextBoolean() ? 11 : 23, 59, 56 + random.nextInt(4));
    return new SimulatedLoad(start, seconds, tasks);
  }

  LocalDateTime at(int second) {
    return start.plusSeconds(second);
  }

  long end() {
    return Nanos.of(at(seconds).toInstant(ZoneOffset.UTC));
  }

  /** As "pid|tid|name|cpu_ns". */
  List<String> totals() {
    return tasks.stream()
        .map(
            t ->
                t.pid + "|" + t.tid + "|" + t.name + "|" + t.ticksUntil(seconds) * RoundTotals.TICK)
        .toList();
  }
}
