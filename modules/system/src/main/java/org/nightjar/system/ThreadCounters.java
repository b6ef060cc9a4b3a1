package org.nightjar.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The system's CPU counters. An instance and its probes are for one thread at a time. A probe stays
 * bound to what it was opened on, also when the id is reused, and its getters give the values of
 * its last read. Opening a probe reads it.
 */
public interface ThreadCounters {
  String NATIVE_THREADS_HAVE_NO_STACK =
      "Nightjar takes stacks only from JVMs. To see which code a native thread runs, use"
          + " perf record -g.";

  /** Stands for a total of a thread that the system does not keep. */
  long UNCOUNTED = -1;

  /** How all cores together have spent their time since the machine started, in ticks. */
  record MachineTime(long busy, long idle, long ioWait, long stolen) {}

  MachineTime machineTime() throws IOException;

  /** The step in which user time, kernel time and process totals are counted. */
  long tickNs();

  /** Whether a thread's CPU time moves by such steps too. */
  default boolean countsCpuInTicks() {
    return false;
  }

  /** The present, on the clock of {@link ThreadProbe#startNs}, which runs on in a suspend. */
  long nowNs() throws IOException;

  /** Null if there is no such process. */
  @Nullable ProcessProbe open(int pid) throws IOException;

  interface ProcessProbe extends AutoCloseable {
    /** Returns false if the process is gone. */
    boolean read() throws IOException;

    /** Whether it has ended and only waits for its parent. Its counters can still be read. */
    boolean isDead();

    String name();

    /** Read anew at each call. */
    Invocation invocation();

    int parentPid();

    long startNs();

    ProcessResources resources();

    Jvm jvm();

    /** Of all its threads, ended ones too. Up to two ticks too low, and never too high. */
    long cpuNs();

    /** Of the descendants that ended and were waited for. Never too high. */
    long childrenCpuNs();

    int threadCount();

    /** Listed anew at each call. May miss a thread if another one ends meanwhile. */
    int[] threadIds();

    /** Null if there is no such thread. */
    @Nullable ThreadProbe openThread(int tid) throws IOException;

    @Override
    void close() throws IOException;
  }

  /** What a read of a thread found. */
  enum Reading {
    SAME,
    CHANGED,
    GONE
  }

  /** A thread's totals since its birth, which never fall. */
  interface ThreadProbe extends AutoCloseable {
    Reading read() throws IOException;

    String name();

    long startNs();

    long cpuNs();

    long userNs();

    long kernelNs();

    /** Time spent ready to run but waiting for a CPU. */
    long waitNs();

    /** How often it was put on a CPU. */
    long switches();

    /** The CPU's clock cycles, which count also what is too short for a tick. */
    default long cycles() {
      return UNCOUNTED;
    }

    /** Whether a JVM may know a better name. */
    default boolean mayLackFullName() {
      return name().getBytes(UTF_8).length >= Invocation.LONGEST_NAME;
    }

    /** As it was when it last ran. */
    ThreadState state();

    /** The kernel function in which it sleeps, read anew at each call; empty if none is known. */
    String waitChannel();

    @Override
    void close() throws IOException;
  }
}
