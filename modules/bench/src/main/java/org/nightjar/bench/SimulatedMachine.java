package org.nightjar.bench;

import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.nightjar.engine.time.Nanos;
import org.nightjar.system.Invocation;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.Processes;
import org.nightjar.system.ThreadCounters;

/** A machine of eight cores that runs one service and nothing else. */
final class SimulatedMachine implements Processes, ThreadCounters {
  private static final int CORES = 8;

  private final SimulatedService service;
  private final LongSupplier clock;

  SimulatedMachine(SimulatedService service, LongSupplier clock) {
    this.service = service;
    this.clock = clock;
  }

  @Override
  public List<ProcessInfo> list() {
    return List.of(new ProcessInfo(SimulatedService.PID, service.invocation(), "shop"));
  }

  @Override
  public Optional<ProcessInfo> find(int id) {
    return list().stream().filter(process -> process.pid() == id).findFirst();
  }

  @Override
  public int[] ids() {
    return new int[] {SimulatedService.PID};
  }

  @Override
  public int newestId() {
    return SimulatedService.PID;
  }

  @Override
  public int parentOf(int pid) {
    return 0;
  }

  @Override
  public Optional<Invocation> invocationOf(int pid) {
    return find(pid).map(ProcessInfo::invocation);
  }

  @Override
  public MachineTime machineTime() {
    long busy = service.cpuNs() / tickNs();
    return new MachineTime(busy, CORES * nowNs() / tickNs() - busy, 0, 0);
  }

  @Override
  public long tickNs() {
    return 10 * Nanos.MILLISECOND;
  }

  @Override
  public long nowNs() {
    return clock.getAsLong();
  }

  @Override
  public ProcessProbe open(int pid) {
    return service;
  }
}
