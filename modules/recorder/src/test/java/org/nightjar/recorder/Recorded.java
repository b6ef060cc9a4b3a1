package org.nightjar.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
import org.nightjar.proto.recording.Event;
import org.nightjar.recording.RecordedLog;
import org.nightjar.recording.Recording;
import org.nightjar.recording.ThreadListener;

/** What a recording holds, added up. */
public final class Recorded implements ThreadListener {
  static final class ThreadRow {
    String name;
    long baselineNs;
    long cpuNs;
  }

  final Map<Integer, ThreadRow> threads = new LinkedHashMap<>();
  final Map<Integer, Long> exitedNs = new HashMap<>();
  public final Map<String, String> logs = new LinkedHashMap<>();
  public final List<Event> events = new ArrayList<>();
  int samples;

  public Recorded(Path folder) throws IOException {
    Recording recording = Recording.open(folder);
    recording.threadReader().read(this, Assertions::fail);
    recording.eventReader().read(events::add, Assertions::fail);
    for (RecordedLog log : recording.logs()) {
      for (RecordedLog.Segment segment : log.segments()) {
        logs.merge(
            Path.of(log.origin()).getFileName().toString(),
            Files.readString(segment.path()),
            String::concat);
      }
    }
  }

  long cpuNs(String name) {
    return threads.values().stream()
        .filter(row -> row.name.equals(name))
        .mapToLong(row -> row.cpuNs)
        .sum();
  }

  long exitedNs() {
    return exitedNs.values().stream().mapToLong(Long::longValue).sum();
  }

  long totalNs() {
    return exitedNs() + threads.values().stream().mapToLong(row -> row.cpuNs).sum();
  }

  @Override
  public void threadAppeared(int key, int pid, int tid, String name, boolean bornWhileWatched) {
    ThreadRow row = new ThreadRow();
    row.name = name;
    row.baselineNs = bornWhileWatched ? 0 : -1;
    threads.put(key, row);
  }

  @Override
  public void threadRenamed(int key, String name) {
    threads.get(key).name = name;
  }

  @Override
  public void countersChanged(
      int key, long cpuNs, long userNs, long kernelNs, long waitNs, long switches) {
    ThreadRow row = threads.get(key);
    if (row.baselineNs < 0) {
      row.baselineNs = cpuNs;
    }
    row.cpuNs = cpuNs - row.baselineNs;
  }

  @Override
  public void threadEnded(int key) {}

  @Override
  public void exitedThreadsChanged(int processKey, int pid, long cpuNs) {
    exitedNs.put(processKey, cpuNs);
  }

  @Override
  public void sampleEnded(long epochNs, long monotonicNs) {
    samples++;
  }
}
