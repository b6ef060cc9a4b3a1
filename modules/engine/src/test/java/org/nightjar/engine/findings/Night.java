package org.nightjar.engine.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nightjar.engine.findings.TcpCapture.Mishap;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * A simulated service with warm-up, noise, a wandering load, a periodic job, a sawing heap and
 * everyday errors, none of which is a finding, and with planted faults of random size and time.
 */
final class Night {
  static final long START = Instant.parse("2025-01-01T20:00:00Z").getEpochSecond();
  private static final int SLOTS = 10;

  /** In seconds from the start. {@code size} is from 0, the least that must be found, to 1. */
  record Planted(Fault fault, int from, int to, double size) {
    TimeRange range() {
      return new TimeRange((START + from) * Nanos.SECOND, (START + to) * Nanos.SECOND);
    }
  }

  final Conditions conditions;
  final Map<Fault, Planted> planted = new EnumMap<>(Fault.class);
  private final Random random;
  private final SampleText samples;
  private final StringBuilder log = new StringBuilder();
  private final TcpCapture capture = new TcpCapture();
  private final int warmUp;
  private final int jobPhase;
  private final int jobLength;
  private final double tidePhase;
  private double wander;
  private int second;

  Night(long seed, int faults) {
    random = new Random(new Random(seed).nextLong());
    conditions = Conditions.drawn(random);
    samples = new SampleText(conditions.sampler(), conditions.interval());
    warmUp = Math.min(30 + random.nextInt(200), conditions.seconds() / 12);
    jobPhase = random.nextInt(conditions.jobPeriod());
    jobLength = 2 + random.nextInt(Math.max(1, conditions.jobPeriod() / 8));
    tidePhase = random.nextDouble();
    plant(faults);
  }

  private void plant(int count) {
    List<Fault> faults =
        new ArrayList<>(
            Stream.of(Fault.values()).filter(each -> each.showsIn(conditions)).toList());
    List<Integer> slots = new ArrayList<>(IntStream.range(2, SLOTS - 1).boxed().toList());
    Collections.shuffle(faults, random);
    Collections.shuffle(slots, random);
    int slot = conditions.seconds() / SLOTS;
    int shortest = (int) Math.max(15 * conditions.interval(), 35 / conditions.rate());
    for (int i = 0; i < count; i++) {
      Fault fault = faults.get(i);
      int from = slots.get(i) * slot + random.nextInt(slot / 8);
      int length = shortest + random.nextInt(Math.max(1, slot * 2 / 3 - shortest));
      planted.put(
          fault,
          new Planted(
              fault,
              fault.course == Fault.Course.THROUGHOUT ? 0 : from,
              fault.course == Fault.Course.PASSES ? from + length : conditions.seconds() + 1,
              random.nextDouble()));
    }
  }

  /** Lives through the night, and returns the files that it leaves. */
  Path[] write(Path folder) throws IOException {
    for (second = 0; second <= conditions.seconds(); second++) {
      double load = nextLoad();
      runThreads(load);
      if (second % conditions.interval() == 0) {
        samples.sample(START + second, megabytes(), files(load));
      }
      serve(load);
    }
    List<Path> files = new ArrayList<>();
    files.add(Files.writeString(folder.resolve("threads.txt"), samples.text()));
    files.add(Files.writeString(folder.resolve("shop.log"), log));
    if (conditions.hasPackets()) {
      files.add(Files.write(folder.resolve("shop.pcap"), capture.bytes()));
    }
    return files.toArray(Path[]::new);
  }

  private double nextLoad() {
    double memory = 0.97;
    wander = memory * wander + Math.sqrt(1 - memory * memory) * random.nextGaussian();
    return Math.exp(conditions.sway() * wander)
        * (1 + conditions.tide() * Math.sin(2 * Math.PI * (progress() + tidePhase)));
  }

  private double progress() {
    return (double) second / conditions.seconds();
  }

  /** The usual value, or while the fault lasts one between the two others. */
  private double value(double usual, Fault fault, double least, double most) {
    Planted it = planted.get(fault);
    return it != null && second >= it.from && second < it.to
        ? least + it.size * (most - least)
        : usual;
  }

  private boolean has(Fault fault) {
    return value(0, fault, 1, 1) > 0;
  }

  private boolean jobRuns() {
    return (second + jobPhase) % conditions.jobPeriod() < jobLength;
  }

  private double noisy(double mean) {
    double spread = Math.sqrt(Math.log1p(conditions.noise() * conditions.noise()));
    return mean * Math.exp(spread * random.nextGaussian() - spread * spread / 2);
  }

  private void run(String name, double share) {
    samples.run(name, noisy(share), noisy(share / 20));
  }

  private void runOrSpin(String name, double share, Fault spin) {
    samples.run(name, has(spin) ? 1 - noisy(0.03) % 1 : noisy(share), 0);
  }

  private void runThreads(double load) {
    double cold = second < warmUp ? 2.5 : 1;
    runOrSpin("worker-1", 0.06 * load * cold, Fault.SPIN_IN_POOL);
    for (int worker = 2; worker <= conditions.workers(); worker++) {
      run("worker-" + worker, 0.06 * load * cold);
    }
    runOrSpin("indexer", 0.02, Fault.SPIN);
    runOrSpin("encoder", 0.003, Fault.SATURATION);
    run("mailer", value(0.1, Fault.STEP, 0.2, 0.5));
    run("cache", 0.05 + progress() * value(0, Fault.CREEP, 0.1, 0.5));
    run("poller", value(0.15, Fault.STALL, 0, 0));
    run("consumer", value(0.03 * load, Fault.HANG, 0, 0));
    run("loader", second < warmUp ? 0.7 : 0.001);
    run("nightly-job", jobRuns() ? 0.7 : 0.001);
    run("collector", random.nextInt(60) == 0 ? 0.4 : 0.002);
    samples.run("auditor", noisy(0.1), noisy(value(0.005, Fault.STARVATION, 0.4, 0.8)));
    int sessions = 4 + (int) (progress() * value(0, Fault.THREAD_LEAK, 15, 40));
    for (int session = 0; session < sessions; session++) {
      run("session-" + session, 0.0005);
    }
    // A timer's thread is replaced now and then.
    samples.end("timer-" + (second / 200 - 1));
    run("timer-" + second / 200, 0.004);
  }

  private double megabytes() {
    double warming = 300 * (1 - Math.exp(-2.0 * second / warmUp));
    double garbage = 80.0 * (second % 47) / 47;
    return 200 + warming + garbage + progress() * value(0, Fault.MEMORY_LEAK, 500, 2000);
  }

  private int files(double load) {
    return (int) (60 + noisy(10 * load) + progress() * value(0, Fault.FILE_LEAK, 60, 900));
  }

  private void serve(double load) {
    if ((second + jobPhase) % conditions.jobPeriod() == 0) {
      for (int table = 0; table < 20; table++) {
        log(0, "WARN", "skipping stale table " + table);
      }
    }
    if (second < warmUp / 3) {
      log(0, "ERROR", "registry is not ready, attempt " + second);
    }
    double rate = conditions.rate() * load;
    for (double at = random.nextExponential() / rate;
        at < 1;
        at += random.nextExponential() / rate) {
      logRequest(at);
      if (has(Fault.REFUSALS)) {
        capture.refuse(nanos(at));
      } else if (conditions.hasPackets()) {
        double millis = value(jobRuns() ? 30 : 5, Fault.SLOW_REPLIES, 100, 1500);
        // Any server has a straggler now and then; one that blocks has one in most seconds.
        if (random.nextDouble() * Math.max(2, rate) < value(0.01, Fault.BLOCKING, 0.8, 1.5)) {
          millis += 600;
        }
        capture.request(nanos(at), (long) (noisy(millis) * Nanos.MILLISECOND), mishap());
      }
    }
  }

  private long nanos(double fraction) {
    return (START + second) * Nanos.SECOND + (long) (fraction * Nanos.SECOND);
  }

  private boolean happens(double usual, Fault fault) {
    return random.nextDouble() < value(usual, fault, 0.6, 0.9);
  }

  private void logRequest(double at) {
    int number = random.nextInt(9000);
    if (happens(0, Fault.NEW_ERROR)) {
      log(at, "ERROR", "pool exhausted after " + number + " ms");
    } else if (happens(0.004, Fault.BURST_OF_KNOWN_ERROR)) {
      log(at, "ERROR", "card declined for order " + number);
    } else if (random.nextInt(40) == 0) {
      log(at, "WARN", "slow query took " + number + " ms");
    } else {
      log(at, "INFO", "served order " + number);
    }
    if (random.nextInt(3) == 0 && happens(0, Fault.LASTING_ERROR)) {
      log(at, "ERROR", "cannot reach the ledger on port " + number);
    }
  }

  private void log(double at, String level, String message) {
    if (!has(Fault.SILENCE)) {
      log.append(Instant.ofEpochSecond(0, nanos(at) | 1))
          .append(" [worker-2] " + level + " c.e.Shop - " + message + "\n");
    }
  }

  private Mishap mishap() {
    if (happens(0.002, Fault.FAILED_REQUESTS)) {
      return Mishap.FAILURE;
    } else if (happens(0.005, Fault.RETRANSMISSIONS)) {
      return Mishap.RETRANSMISSION;
    } else if (happens(0.01, Fault.RESETS)) {
      return Mishap.RESET;
    }
    return happens(0.0005, Fault.ZERO_WINDOWS) ? Mishap.ZERO_WINDOW : Mishap.NONE;
  }
}
