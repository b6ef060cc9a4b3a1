package org.nightjar.engine.threads.recorded;

import java.util.EnumMap;
import java.util.Map;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.GaugeBuilder;
import org.nightjar.engine.threads.SamplesBuilder;
import org.nightjar.proto.recording.MachineCpu;
import org.nightjar.proto.recording.ProcessUsage;

/** The gauges of one recorded process, or of the machine. Only those that were read exist. */
final class RecordedGauges {
  private static final long KIB = 1024;

  private final SamplesBuilder samples;
  private final long pid;
  private final Map<Gauge, GaugeBuilder> gauges = new EnumMap<>(Gauge.class);

  RecordedGauges(SamplesBuilder samples, long pid) {
    this.samples = samples;
    this.pid = pid;
  }

  void set(ProcessUsage usage) {
    set(Gauge.THREADS, usage.getThreads());
    if (usage.hasResidentKib()) {
      set(Gauge.MEMORY, (double) usage.getResidentKib() * KIB);
      set(Gauge.SWAP, (double) usage.getSwappedKib() * KIB);
    }
    if (usage.hasOpenFiles()) {
      set(Gauge.OPEN_FILES, usage.getOpenFiles());
    }
    if (usage.hasReadBytes()) {
      set(Gauge.READ, (double) usage.getReadBytes());
      set(Gauge.WRITTEN, (double) usage.getWrittenBytes());
    }
  }

  void set(MachineCpu before, MachineCpu now) {
    long busy = now.getBusyTicks() - before.getBusyTicks();
    // Linux may take back time that it had counted as waiting for storage.
    long ioWait = Math.max(0, now.getIoWaitTicks() - before.getIoWaitTicks());
    long stolen = now.getStolenTicks() - before.getStolenTicks();
    double all = busy + ioWait + stolen + Math.max(0, now.getIdleTicks() - before.getIdleTicks());
    if (all > 0) {
      set(Gauge.MACHINE_CPU, 100 * busy / all);
      set(Gauge.MACHINE_IO_WAIT, 100 * ioWait / all);
      set(Gauge.MACHINE_STEAL, 100 * stolen / all);
    }
  }

  private void set(Gauge gauge, double value) {
    gauges.computeIfAbsent(gauge, first -> samples.gauge(first, pid)).set(value);
  }

  void endAt(int sample) {
    gauges.values().forEach(gauge -> gauge.endAt(sample));
  }
}
