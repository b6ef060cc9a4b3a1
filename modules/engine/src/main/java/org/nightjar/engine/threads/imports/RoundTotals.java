package org.nightjar.engine.threads.imports;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.GaugeBuilder;
import org.nightjar.engine.threads.Samples;
import org.nightjar.engine.threads.SamplesBuilder;
import org.nightjar.engine.threads.SeriesBuilder;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.time.Nanos;

/** Adds up a sampler's rounds, which hold rates, into samples, which hold totals. */
final class RoundTotals {
  /** Linux reports CPU time to these tools in hundredths of a second. */
  static final long TICK = 10 * Nanos.MILLISECOND;

  private static final int INTERVALS_IN_GAP = 3;

  private static final class Tally {
    final SeriesBuilder series;
    final ProcessTally process;
    String name;
    int lastListed;
    boolean hasRun;
    double cpu;
    double user;
    double kernel;
    double wait;
    double switches;

    Tally(SeriesBuilder series, ProcessTally process, String name) {
      this.series = series;
      this.process = process;
      this.name = name;
    }
  }

  private static final class ProcessTally {
    final long pid;
    final int firstSample;
    final Map<Gauge, GaugeBuilder> gauges = new EnumMap<>(Gauge.class);
    final Map<Gauge, Double> bytes = new EnumMap<>(Gauge.class);
    int lastListed;
    int threadsThatRan;
    double unexplained;
    long exitedCpu;
    @Nullable SeriesBuilder exited;

    ProcessTally(long pid, int firstSample) {
      this.pid = pid;
      this.firstSample = firstSample;
    }
  }

  private final SamplesBuilder samples = new SamplesBuilder(TICK);
  private final Map<Long, Tally> threads = new HashMap<>();
  private final Map<Long, ProcessTally> processes = new HashMap<>();
  private long end = Round.UNKNOWN;
  private boolean listsIdle;
  private boolean hasSwitches;

  /** Whether a round comes after all that it has. */
  boolean goesOnWith(Round round) {
    return round.end > end && (round.start == Round.UNKNOWN || round.start >= end - Nanos.SECOND);
  }

  void add(Round round, long usualInterval) {
    long start = round.start;
    if (start == Round.UNKNOWN) {
      boolean follows =
          end != Round.UNKNOWN
              && round.end - end <= INTERVALS_IN_GAP * usualInterval + Nanos.SECOND;
      start = follows ? end : round.end - usualInterval;
    }
    int before = samples.currentSample() - 1;
    if (start > end) {
      samples.gap();
      addGauges(round, 0);
      samples.endSample(start);
    }
    long length = round.end - Math.max(start, end);
    listsIdle |= round.listsIdle;
    hasSwitches |= round.threads.values().stream().anyMatch(row -> row.switchesPerSecond >= 0);
    round.threads.forEach((tid, row) -> add(tallyOf(tid, row, before), row, length));
    round.processes.forEach((pid, row) -> addProcess(row, length));
    addGauges(round, length);
    samples.endSample(round.end);
    end = round.end;
  }

  private Tally tallyOf(long tid, Round.Row row, int previousRound) {
    Tally known = threads.get(tid);
    if (known != null && known.process.pid == row.pid) {
      // A file may end in the middle of a name, even of a character.
      if (known.name.startsWith(row.name.replace("\uFFFD", ""))) {
        return known;
      }
      if (!listsIdle || known.lastListed == previousRound) {
        known.name = row.name;
        known.series.rename(row.name);
        return known;
      }
    }
    if (known != null) {
      // Its id has gone to another thread.
      known.series.endAt(known.lastListed);
    }
    if (tid == row.pid) {
      samples.nameProcess(row.pid, row.name);
    }
    SeriesBuilder series = samples.thread(new ThreadId(row.pid, tid, row.name), firstSample());
    Tally fresh = new Tally(series, process(row.pid), row.name);
    threads.put(tid, fresh);
    return fresh;
  }

  /** Where only active threads are listed, one that turns up may have been there all along. */
  private int firstSample() {
    return listsIdle ? samples.currentSample() - 1 : 0;
  }

  private ProcessTally process(long pid) {
    ProcessTally process =
        processes.computeIfAbsent(pid, key -> new ProcessTally(pid, firstSample()));
    process.lastListed = samples.currentSample();
    return process;
  }

  private void add(Tally thread, Round.Row row, long length) {
    boolean isNew = thread.lastListed == 0;
    thread.lastListed = samples.currentSample();
    thread.process.lastListed = thread.lastListed;
    if (!isNew && !(row.cpu > 0 || row.wait > 0 || row.switchesPerSecond > 0)) {
      return;
    }
    if (row.cpu > 0 && !thread.hasRun) {
      thread.hasRun = true;
      thread.process.threadsThatRan++;
    }
    thread.process.unexplained -= amount(row.cpu, length);
    thread.cpu += amount(row.cpu, length);
    thread.user += row.user * length;
    thread.kernel += row.kernel * length;
    thread.wait += row.wait * length;
    thread.switches += amount(row.switchesPerSecond, length) / Nanos.SECOND;
    thread.series.set(
        total(thread.cpu),
        total(thread.user),
        total(thread.kernel),
        total(thread.wait),
        hasSwitches ? total(thread.switches) : SeriesBuilder.ABSENT);
  }

  private static double amount(double rate, long length) {
    return rate > 0 ? rate * length : 0;
  }

  private static long total(double sum) {
    return Double.isNaN(sum) ? SeriesBuilder.ABSENT : Math.round(sum);
  }

  /** What a process used beyond its threads went to threads that ended between two rounds. */
  private void addProcess(Round.Row row, long length) {
    ProcessTally process = process(row.pid);
    samples.nameProcess(row.pid, row.name);
    process.unexplained += amount(row.cpu, length);
    // The user and the kernel time of every thread are each rounded down to a tick.
    long rounding = process.exited == null ? 2 * TICK * (process.threadsThatRan + 1) : TICK / 2;
    if (process.unexplained > process.exitedCpu + rounding) {
      if (process.exited == null) {
        process.exited =
            samples.thread(new ThreadId(row.pid, 0, ThreadId.EXITED), process.firstSample);
      }
      process.exitedCpu = Math.round(process.unexplained);
      process.exited.set(process.exitedCpu);
    }
  }

  private void addGauges(Round round, long length) {
    round.gauges.forEach(
        (pid, values) -> {
          ProcessTally process = process(pid);
          values.forEach(
              (gauge, value) ->
                  process
                      .gauges
                      .computeIfAbsent(gauge, key -> samples.gauge(gauge, pid))
                      .set(
                          gauge.unit() == Gauge.Unit.BYTES_PER_SECOND
                              ? process.bytes.merge(
                                  gauge, value * length / Nanos.SECOND, Double::sum)
                              : value));
        });
  }

  Samples finish() {
    if (listsIdle) {
      threads.values().forEach(thread -> thread.series.endAt(thread.lastListed));
      for (ProcessTally process : processes.values()) {
        process.gauges.values().forEach(gauge -> gauge.endAt(process.lastListed));
        if (process.exited != null) {
          process.exited.endAt(process.lastListed);
        }
      }
    }
    return samples.snapshot();
  }
}
