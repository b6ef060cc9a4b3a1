package org.nightjar.recorder.threads;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.system.Invocation;
import org.nightjar.system.Processes;

/** Finds processes by name, and tells a first start from a restart. */
final class NameFinder {
  /** A process that has a wanted name, and whose parent has not. */
  record Match(int pid, String name) {
    String description() {
      return name + " (pid " + pid + ")";
    }
  }

  // A script becomes the service when it executes it, mostly soon after its start.
  private static final long YOUNG_NS = Duration.ofSeconds(30).toNanos();
  private static final long YOUNG_PAUSE_NS = Duration.ofMillis(500).toNanos();
  private static final long OLD_PAUSE_NS = Duration.ofSeconds(10).toNanos();
  private static final int MAX_AWAITED_RESTARTS = 100;

  private static final class Candidate {
    long youngUntilNs;
    long dueNs;
  }

  private final Map<String, Predicate<Invocation>> wanted = new LinkedHashMap<>();
  private final Processes processes;
  private final KnownProcesses table;
  private final SamplerHost host;
  private final Set<Integer> ancestors = new HashSet<>();
  private final Map<Integer, Candidate> candidates = new HashMap<>();
  private final Map<Integer, Match> running = new LinkedHashMap<>();
  private final Map<String, Deque<Long>> endsByName = new HashMap<>();
  private final List<Match> unannounced = new ArrayList<>();

  NameFinder(List<String> names, Processes processes, KnownProcesses table, SamplerHost host) {
    this.processes = processes;
    this.table = table;
    this.host = host;
    names.forEach(name -> wanted.put(name, Invocation.called(name)));
    int pid = KnownProcesses.RECORDER;
    while (pid > 0 && ancestors.add(pid)) {
      pid = processes.parentOf(pid);
    }
  }

  boolean isLooking() {
    return !wanted.isEmpty();
  }

  /** The matches in the table that have not been {@link #found} yet. */
  List<Match> search() {
    if (!isLooking()) {
      return List.of();
    }
    long nowNs = host.monotonicNs();
    boolean first = candidates.isEmpty();
    candidates.keySet().retainAll(table.pids());
    ancestors.retainAll(table.pids());
    List<Match> matches = new ArrayList<>();
    for (int pid : table.pids()) {
      Candidate candidate = candidates.get(pid);
      if (candidate == null) {
        candidate = new Candidate();
        candidate.youngUntilNs = first ? nowNs : nowNs + YOUNG_NS;
        candidates.put(pid, candidate);
      } else if (nowNs - candidate.dueNs < 0 || running.containsKey(pid)) {
        continue;
      }
      candidate.dueNs =
          nowNs + (nowNs - candidate.youngUntilNs <= 0 ? YOUNG_PAUSE_NS : OLD_PAUSE_NS);
      // A worker that its master forked is watched as a descendant, and its end is no restart.
      nameOf(pid)
          .filter(name -> !nameOf(table.parentOf(pid)).equals(Optional.of(name)))
          .ifPresent(name -> matches.add(new Match(pid, name)));
    }
    return matches;
  }

  private Optional<String> nameOf(int pid) {
    if (ancestors.contains(pid)) {
      return Optional.empty();
    }
    return processes
        .invocationOf(pid)
        .flatMap(
            invocation ->
                wanted.entrySet().stream()
                    .filter(name -> name.getValue().test(invocation))
                    .map(Map.Entry::getKey)
                    .findFirst());
  }

  void found(Match match) {
    running.put(match.pid(), match);
    unannounced.add(match);
  }

  void ended(int pid) {
    Match match = running.remove(pid);
    if (match != null && !unannounced.remove(match)) {
      Deque<Long> ends = endsByName.computeIfAbsent(match.name(), name -> new ArrayDeque<>());
      ends.push(host.monotonicNs());
      if (ends.size() > MAX_AWAITED_RESTARTS) {
        ends.removeLast();
      }
    }
  }

  /** Says what each name stands for at the start, in place of announcing it. */
  List<String> describeStart() {
    unannounced.clear();
    return wanted.keySet().stream().map(this::describe).toList();
  }

  private String describe(String name) {
    String pids =
        running.values().stream()
            .filter(match -> match.name().equals(name))
            .map(match -> Integer.toString(match.pid()))
            .collect(Collectors.joining(", "));
    return name + (pids.isEmpty() ? " (waiting for it to start)" : " (pid " + pids + ")");
  }

  /** Call once the ends of this sample are known, since a quick restart shows both at once. */
  void announce() {
    for (Match match : unannounced) {
      Long endedNs = endsByName.getOrDefault(match.name(), new ArrayDeque<>()).poll();
      String sentence =
          "Process " + match.description() + (endedNs == null ? " started." : " started again.");
      host.note(
          endedNs == null ? Kind.PROCESS_STARTED : Kind.PROCESS_RESTARTED,
          match.description(),
          sentence,
          endedNs == null ? 0 : host.monotonicNs() - endedNs,
          0);
      host.warn(sentence);
    }
    unannounced.clear();
  }
}
