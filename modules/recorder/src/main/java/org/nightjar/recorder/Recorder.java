package org.nightjar.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recorder.listen.ListenAddress;
import org.nightjar.recorder.listen.Receiver;
import org.nightjar.recorder.logs.LogPattern;
import org.nightjar.recorder.logs.LogTap;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.Storage;
import org.nightjar.recording.common.FileErrors;
import org.nightjar.system.Machine;
import org.nightjar.system.capture.InterfaceInfo;

/** Makes one recording: {@link #start}, then {@link #awaitEnd} on the same thread. */
public final class Recorder implements Closeable {
  private static final long POLL_MILLIS = 200;

  /** Without a command, only a stop request or the end of all sources is waited for. */
  private static final long SLOW_POLL_MILLIS = 750;

  private static final Duration COMMAND_PATIENCE = Duration.ofSeconds(10);

  /** Where a launched command's output goes besides the recording. */
  public record Streams(OutputStream out, OutputStream err) {}

  private record Ending(int status, String reason) {}

  private final Plan plan;
  private final Journal journal;
  private final Streams streams;
  private final List<Tap> sources = new ArrayList<>();
  private final List<ChoreRunner> runners = new ArrayList<>();
  private final CountDownLatch stop = new CountDownLatch(1);
  private @Nullable LaunchedCommand command;
  private @Nullable RecordingWriter recording;
  private @Nullable Upkeep upkeep;
  private long startNs;

  /** {@code warnings} gets sentences for the user, on any thread. */
  public Recorder(Plan plan, Consumer<String> warnings) {
    this(
        plan,
        warnings,
        new Streams(OutputStream.nullOutputStream(), OutputStream.nullOutputStream()));
  }

  public Recorder(Plan plan, Consumer<String> warnings, Streams streams) {
    this.plan = plan;
    this.streams = streams;
    journal = new Journal(warnings);
  }

  /**
   * Returns the names of the sources once all of them run. A failed start leaves nothing behind.
   *
   * @throws IOException if an input or the machine is at fault, with one sentence for the user
   */
  public List<String> start() throws IOException, WrongCallException, InterruptedException {
    plan.check();
    try {
      Machine machine = Machine.local();
      RecordingWriter created = prepare(machine);
      recording = created;
      journal.writeTo(created);
      upkeep = new Upkeep(machine, plan, created, journal);
      if (command != null) {
        command.recordOutput(machine, created, journal, streams);
      }
      for (Tap source : sources) {
        source.start(created);
      }
    } catch (IOException | WrongCallException | RuntimeException e) {
      abandon(e);
      throw e;
    }
    startNs = System.nanoTime();
    sources.forEach(source -> runners.add(new ChoreRunner(source, journal)));
    runners.forEach(ChoreRunner::start);
    upkeep.start();
    return sources.stream().map(Tap::name).toList();
  }

  /** Asks for the end, from any thread and at any time. */
  public void stop() {
    stop.countDown();
  }

  /** For any thread that has seen {@link #start} return. */
  public Progress progress() {
    Storage storage = Objects.requireNonNull(recording, "not started").storage();
    return new Progress(
        Duration.ofNanos(System.nanoTime() - startNs),
        storage.usage(),
        journal.droppedPackets(),
        !plan.contents().stream().allMatch(storage::hasRoomFor));
  }

  /** Records until there is a reason to end, and then writes all that is left. */
  public Outcome awaitEnd() throws IOException, InterruptedException {
    if (recording == null || upkeep == null) {
      throw new IllegalStateException("not started");
    }
    Ending ending = awaitEnding(recording);
    // The sources go on meanwhile, since a service's last lines are often the telling ones.
    if (command != null && !command.terminate(COMMAND_PATIENCE)) {
      journal.warn(command.program() + " did not end on SIGTERM and is still running.");
    }
    Duration length = Duration.ofNanos(System.nanoTime() - startNs);
    ChoreRunner.stopAll(runners);
    if (command != null) {
      command.finishOutput();
    }
    upkeep.stop();
    journal.stopped(ending.reason());
    try {
      recording.markFinished();
    } catch (IOException e) {
      throw new IOException(
          "Cannot mark "
              + plan.folder()
              + " as finished ("
              + FileErrors.reason(e)
              + "); what it holds can still be opened.",
          e);
    }
    return new Outcome(ending.status(), ending.reason(), length);
  }

  /** Whoever has asked it to stop waits until this call. */
  @Override
  public void close() throws IOException {
    if (recording != null) {
      recording.unlock();
    }
  }

  /** Opens every source, and only then creates the folder. */
  private RecordingWriter prepare(Machine machine) throws IOException, WrongCallException {
    List<LogPattern> logs = new ArrayList<>();
    for (String log : plan.logs()) {
      logs.add(new LogPattern(log));
    }
    List<InterfaceInfo> interfaces =
        plan.captures().isEmpty() ? List.of() : machine.interfaces().list();
    for (int i = 0; i < plan.captures().size(); i++) {
      sources.add(new PacketTap(machine, interfaces, plan.captures().get(i), i, journal));
    }
    if (!logs.isEmpty()) {
      sources.add(new LogTap(logs, machine.openFiles(), journal));
    }
    List<String> listening = new ArrayList<>();
    for (String address : plan.listen()) {
      Receiver receiver =
          new Receiver(
              ListenAddress.parse(address),
              Receiver.mostConnections(plan.watchesThreads()) / plan.listen().size(),
              journal);
      sources.add(receiver);
      listening.add(receiver.address());
    }
    if (!plan.command().isEmpty()) {
      command = new LaunchedCommand(plan.command(), machine.users());
    }
    // Last, so that the command is launched when the other sources run.
    if (plan.watchesThreads()) {
      sources.add(new ThreadTap(machine, plan, command, journal));
    }
    return RecordingWriter.create(
        plan.folder(),
        Manifests.of(plan, machine.hostName(), logs, listening, interfaces),
        new PrivateDisk(machine.privateFiles()));
  }

  private void abandon(Exception cause) throws InterruptedException {
    if (command != null) {
      command.terminate(COMMAND_PATIENCE);
      command.finishOutput();
    }
    try {
      for (Tap source : sources) {
        source.close();
      }
      if (recording != null) {
        recording.discard();
      }
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }

  private Ending awaitEnding(RecordingWriter recording) throws IOException, InterruptedException {
    Duration duration = plan.duration();
    long limitNs = duration == null ? Long.MAX_VALUE : duration.toNanos();
    long pollNs = TimeUnit.MILLISECONDS.toNanos(command == null ? SLOW_POLL_MILLIS : POLL_MILLIS);
    ClockWatch clocks = new ClockWatch(Machine.local(), journal);
    while (true) {
      clocks.check();
      long leftNs = limitNs - (System.nanoTime() - startNs);
      if (leftNs <= 0) {
        return new Ending(0, "The time was up.");
      }
      if (stop.await(Math.min(leftNs, pollNs), TimeUnit.NANOSECONDS)
          || recording.isStopRequested()) {
        return new Ending(0, "It was asked to stop.");
      }
      Optional<Ending> ending = command == null ? endOfSources() : endOfCommand(command);
      if (ending.isPresent()) {
        return ending.get();
      }
    }
  }

  private Optional<Ending> endOfCommand(LaunchedCommand command) throws InterruptedException {
    if (command.status().isEmpty() || !command.hasOutputPassed()) {
      return Optional.empty();
    }
    int status = command.status().getAsInt();
    // Ctrl+C reaches both processes, and the command may be the quicker to react.
    if (status != 0 && stop.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      return Optional.empty();
    }
    String reason = "The command ended with status " + status + ".";
    journal.noteSince(WallClock.epochNs(), Kind.PROCESS_ENDED, command.program(), reason, status);
    return Optional.of(new Ending(status, reason));
  }

  private Optional<Ending> endOfSources() {
    if (runners.stream().anyMatch(ChoreRunner::isRunning)) {
      return Optional.empty();
    }
    return Optional.of(new Ending(journal.failures() > 0 ? 1 : 0, "Nothing was left to record."));
  }
}
