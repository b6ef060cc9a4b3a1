package org.nightjar.engine.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.net.InetAddress;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import org.nightjar.proto.recording.ListeningPorts;
import org.nightjar.proto.recording.MachineCpu;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.proto.recording.ProcessUsage;
import org.nightjar.recording.Disk;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.TakenStack;
import org.nightjar.recording.ThreadWriter;

class RecordedThreadsTest extends Fixtures {
  private static final long START = at("2025-01-01T22:00:00Z");

  private RecordingWriter recording;
  private ThreadWriter writer;
  private int process;
  private int thread;
  private long monotonic;
  private long wall = START;

  @BeforeEach
  void startRecording() throws IOException {
    Manifest manifest = Manifest.newBuilder().setZone("UTC").addPids(7).build();
    recording = RecordingWriter.create(folder.resolve("night"), manifest, Disk.PLAIN);
    writer = recording.newThreadWriter(10 * Nanos.MILLISECOND);
    process = writer.addProcess(7, "java", "java -jar shop.jar");
    writer.setProgram(process, "shop.jar");
    thread = writer.addThread(7, 8, "worker", false);
    writer.setCounters(thread, 0, 0, 0, 0, 0);
    writer.endSample(wall, monotonic);
  }

  /** The thread uses half a core. */
  private void sample(int seconds) throws IOException {
    for (int i = 0; i < seconds; i++) {
      monotonic += Nanos.SECOND;
      wall += Nanos.SECOND;
      writer.setCounters(thread, monotonic / 2, 0, 0, 0, 0);
      writer.endSample(wall, monotonic);
    }
  }

  private ThreadSet read() throws IOException {
    return finished().threads();
  }

  private Workspace finished() throws IOException {
    writer.close();
    recording.finish();
    Workspace workspace = open(recording.folder());
    workspace.indexAll();
    assertThat(warnings).isEmpty();
    return workspace;
  }

  @Test
  void aRefreshThatBringsNoSampleKeepsWhatWasWorkedOut() throws IOException {
    sample(2);
    writer.close();
    recording.finish();
    Workspace workspace = open(recording.folder());
    workspace.indexAll();
    ThreadSet first = workspace.threads();

    workspace.refresh();
    workspace.indexAll();

    assertThat(workspace.threads()).isSameAs(first);
  }

  @Test
  void windowsHasCyclesAndTicksButNoWaiting() throws IOException {
    writer.setCpuInTicks(true);
    int counted = writer.addThread(7, 9, "counted", true);
    for (int minute = 1; minute <= 12; minute++) {
      writer.setCounters(counted, minute * Nanos.SECOND, 0, 0, -1, minute);
      writer.setCycles(counted, minute * 3_000_000_000L);
      sample(60);
    }
    ThreadSeries series =
        read().threads().stream().filter(each -> each.id().tid() == 9).findAny().orElseThrow();

    assertThat(series.growthIn(Counter.CYCLES, series.watched())).hasValue(36_000_000_000L);
    assertThat(series.growthIn(Counter.SWITCHES, series.watched())).hasValue(12);
    assertThat(series.has(Counter.WAIT)).isFalse();
    assertThat(series.resolution().tick()).isEqualTo(10 * Nanos.MILLISECOND);
  }

  @Test
  void suspendIsAGapAndChangesNoRate() throws IOException {
    sample(2);
    wall += Nanos.HOUR;
    sample(2);
    ThreadSet set = read();

    long asleep = START + 3 * Nanos.SECOND;
    assertThat(set.gaps()).containsExactly(new TimeRange(asleep, asleep + Nanos.HOUR));
    ThreadSeries worker = set.threads().get(0);
    assertThat(worker.watched().end()).isEqualTo(wall);
    assertThat(worker.peakIn(TimeRange.ALL)).isCloseTo(50, within(1e-3));
    assertThat(worker.percentIn(TimeRange.ALL)).isCloseTo(50, within(1e-3));
  }

  @Test
  void clockSetBackIsCaughtUpWithAndMakesNoSpike() throws IOException {
    sample(2);
    wall -= 2 * Nanos.SECOND;
    sample(500);
    ThreadSeries worker = read().threads().get(0);

    assertThat(worker.watched().end()).isEqualTo(wall);
    assertThat(worker.peakIn(TimeRange.ALL)).isLessThan(50.3);
    assertThat(worker.cpuIn(TimeRange.ALL)).isEqualTo(monotonic / 2);
  }

  @Test
  void stacksKeepTheirTimeAndTextsAcrossSegments() throws IOException {
    List<String> frames = List.of("Shop.rebuild(Shop.java:7)", "Shop.main(Shop.java:1)");
    for (int round = 0; round < 3; round++) {
      writer.addStack(thread, new TakenStack(monotonic + 5, "RUNNABLE", "", frames, ""));
      writer.addStack(
          thread, new TakenStack(monotonic + 9, "sleeping", "futex", List.of(), "Why."));
      sample(400);
    }
    List<Stack> stacks = read().stacks();

    long last = START + 800 * Nanos.SECOND;
    ThreadId worker = new ThreadId(7, 8, "worker");
    assertThat(stacks)
        .hasSize(6)
        .endsWith(
            new Stack(last + 5, worker, "RUNNABLE", frames, "", ""),
            new Stack(last + 9, worker, "sleeping", List.of(), "futex", "Why."));
  }

  @Test
  void aThreadWithoutFramesIsToldByItsStatesAndOneReason() throws IOException {
    for (String state : List.of("running", "running", "sleeping")) {
      sample(2);
      String channel = state.equals("sleeping") ? "futex" : "";
      writer.addStack(thread, new TakenStack(monotonic, state, channel, List.of(), "Why."));
    }
    sample(2);
    Workspace workspace = finished();
    ThreadTable.Row row =
        new ThreadTable.Row(workspace.threads().threads().get(0), TimeRange.ALL, 0);

    assertThat(ThreadStory.of(workspace, row, ZoneOffset.UTC))
        .isEqualTo(
            new Details.Text(
                "worker · tid 8 · shop.jar (java), pid 7",
                """
                The thread was running from 22:00:02 to 22:00:04, seen 2 times.

                The thread was sleeping in futex at 22:00:06.

                Why."""));
  }

  @Test
  void onlyGaugesThatWereReadExist() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    writer.setPorts(
        ListeningPorts.newBuilder()
            .setProcessKey(process)
            .addPorts(
                ListeningPorts.Port.newBuilder()
                    .setAddress(ByteString.copyFrom(loopback.getAddress()))
                    .setPort(8080))
            .addPorts(
                ListeningPorts.Port.newBuilder()
                    .setAddress(ByteString.copyFrom(new byte[16]))
                    .setPort(8080))
            .addPorts(
                ListeningPorts.Port.newBuilder()
                    .setAddress(ByteString.copyFrom(new byte[4]))
                    .setUdp(true)
                    .setPort(53))
            .build());
    writer.setUsage(
        ProcessUsage.newBuilder().setProcessKey(process).setThreads(1).setResidentKib(2).build());
    for (int second = 0; second < 4; second++) {
      writer.setMachine(
          MachineCpu.newBuilder().setBusyTicks(50L * second).setIdleTicks(150L * second).build());
      sample(1);
    }
    ThreadSet set = read();

    assertThat(set.gauges())
        .map(gauge -> gauge.gauge() + " " + Math.round(gauge.meanIn(TimeRange.ALL)))
        .contains("MEMORY 2048", "THREADS 1", "MACHINE_CPU 25")
        .noneMatch(gauge -> gauge.startsWith("OPEN_FILES") || gauge.startsWith("READ"));
    assertThat(rows(new ProcessTable(set), "pid", "ports")).containsExactly("7|53/udp,8080/tcp");
    assertThat(set.processes()).containsEntry(7L, "shop.jar (java)");
  }
}
