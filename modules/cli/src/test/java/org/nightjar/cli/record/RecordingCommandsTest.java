package org.nightjar.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.cli.Nightjar;
import org.nightjar.proto.recording.Capture;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recording.Disk;
import org.nightjar.recording.LogWriter;
import org.nightjar.recording.Recording;
import org.nightjar.recording.Recording.State;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.system.Machine;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecordingCommandsTest {
  private record Result(int status, String out, String errors) {}

  @TempDir Path temp;
  private Process recorder;

  @AfterEach
  void endRecorder() {
    if (recorder != null) {
      recorder.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "INT", "HUP"})
  void signalEndsItWithNothingLost(String signal) throws Exception {
    Path log = Files.writeString(temp.resolve("app.log"), "before\n");
    record("--log", log.toString());
    Files.writeString(log, "last\n", APPEND);

    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + recorder.pid()).start().waitFor();

    assertThat(recorder.errorReader(UTF_8).readLine())
        .startsWith("Recorded ")
        .endsWith("asked to stop.");
    assertThat(recorder.waitFor()).isZero();
    Recording recording = Recording.open(folder());
    assertThat(recording.state()).isEqualTo(State.FINISHED);
    assertThat(recording.logs().get(0).segments().get(0).path()).hasContent("last\n");
  }

  @Test
  void commandGetsInputOutputAndLocaleAndGivesItsStatus() throws Exception {
    record("--", "sh", "-c", "read word; echo \"$word ${LC_ALL-unset} $0\"; exit 5", "--pid");
    recorder.outputWriter(UTF_8).append("hello\n").close();

    assertThat(recorder.getInputStream()).hasContent("hello unset --pid");
    assertThat(recorder.waitFor()).isEqualTo(5);
  }

  @Test
  void stopWaitsForTheEnd() throws Exception {
    record("--pid", Long.toString(ProcessHandle.current().pid()));
    assertThat(Recording.open(folder()).state()).isEqualTo(State.RUNNING);

    assertThat(run("stop", folder().toString()))
        .isEqualTo(new Result(0, "", "Stopped " + folder() + ".\n"));

    assertThat(Recording.open(folder()).state()).isEqualTo(State.FINISHED);
    assertThat(recorder.waitFor()).isZero();
    assertThat(run("stop", folder().toString()).errors()).contains("had already finished");
  }

  @Test
  void packetsThatCannotBeWrittenAreToldAndTriedAgain() throws Exception {
    assumeTrue(Machine.local().captureRights().obstacle().isEmpty(), "needs the right to capture");
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      record("-i", "lo", "-f", "host 127.0.0.1 and udp port " + socket.getLocalPort());
      new ProcessBuilder("prlimit", "--fsize=10000", "--pid=" + recorder.pid()).start().waitFor();
      socket.send(new DatagramPacket(new byte[50_000], 50_000, socket.getLocalSocketAddress()));

      assertThat(recorder.errorReader(UTF_8).readLine()).contains("The packets cannot be written");
      while (Recording.open(folder()).packetSegments().size() < 2) {
        Thread.sleep(20);
      }
    }
  }

  @Test
  void killedRecorderLeavesACrashedRecording() throws Exception {
    record("--pid", Long.toString(ProcessHandle.current().pid()));
    recorder.destroyForcibly().waitFor();

    assertThat(Recording.open(folder()).state()).isEqualTo(State.CRASHED);
    assertThat(run("status", folder().toString(), "--format", "jsonl").out())
        .startsWith("{\"state\":\"crashed\",");
    assertThat(run("stop", folder().toString()).errors()).contains("died before it finished");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | record -o DIR                         | There is nothing to record
          2 | record -o DIR -i lo -f tcp port 80    | belongs to no option
          2 | record -o DIR stray -- true           | belongs to no option
          2 | record -o DIR -i lo -f port           | The capture filter "port" is not valid
          2 | record -o DIR -f tcp -- true          | need an interface
          2 | record -o DIR --duration soon -- true | is not a length of time
          1 | record -o DIR --pid 2147483647        | There is no process
          1 | record -o DIR -i absent0              | There is no interface absent0
          1 | record -o DIR -- absent-program       | Cannot run absent-program
          2 | record -o DIR --max-size big -- true  | is not a size
          2 | record -o DIR --max-size 20 -- true   | must be at least 1 MB
          2 | record -o DIR --listen 99999          | is no address for --listen
          2 | record -o DIR -i any --promiscuous    | does not work with -i any
          1 | status DIR                            | does not exist
          1 | stop DIR                              | does not exist
          1 | allow-capture absent-user             | There is no user absent-user
          2 | allow-capture root                    | root needs no helper
          """)
  void refusalIsOneSentenceAndLeavesNothing(int status, String call, String words) {
    String[] arguments = call.split(" ", -1);
    Result result =
        run(
            Stream.of(arguments)
                .map(word -> word.equals("DIR") ? folder().toString() : word)
                .toArray(String[]::new));

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.errors()).contains(words).hasLineCount(1);
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void statusDescribesASoundRecording() throws IOException {
    writeRecording();

    assertThat(run("status", folder().toString()).out())
        .contains(" on shop-1\n", "packets on eth0 (tcp port 80), up to 128 bytes of each\n")
        .contains("Sampling   every 250 ms\n")
        .doesNotContain("Damage");
    assertThat(run("status", folder().toString(), "--format", "jsonl").out())
        .contains("\"damage\":0");
  }

  @ParameterizedTest
  @CsvSource({
    "manifest, the machine's name",
    "events, is damaged",
    "logs/1/origin, the log's name is lost",
    "logs/1/000000000000000.arrivals, is damaged",
    "threads/000001.samples, is damaged"
  })
  void statusTellsOfDamage(String name, String words) throws IOException {
    writeRecording();
    Path file = folder().resolve(name);
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length - 1] ^= 1;
    Files.write(file, bytes);

    assertThat(run("status", folder().toString()).out()).contains("Damage     " + file, words);
    assertThat(run("status", folder().toString(), "--format", "jsonl").out())
        .contains("\"damage\":1");
  }

  private void writeRecording() throws IOException {
    Manifest manifest =
        Manifest.newBuilder()
            .setHost("shop-1")
            .setZone("UTC")
            .addPids(7)
            .setIntervalNs(250_000_000)
            .addCaptures(
                Capture.newBuilder()
                    .setInterfaceName("eth0")
                    .setFilter("tcp port 80")
                    .setSnapLength(128))
            .build();
    RecordingWriter writer =
        RecordingWriter.create(Files.createDirectory(folder()), manifest, Disk.PLAIN);
    writer.addEvent(Event.newBuilder().setMessage("Started.").build());
    try (LogWriter log = writer.newLog("a.log")) {
      log.append(new byte[] {'\n'}, 1, 0);
    }
    Files.copy(
        Path.of("../engine/src/test/resources/format-2/threads/000001.samples"),
        Files.createDirectories(folder().resolve("threads")).resolve("000001.samples"));
    writer.finish();
  }

  @Test
  void interfacesListsLoopbackAndTellsTheRights() {
    Result result = run("interfaces");

    assertThat(result.status()).isZero();
    assertThat(result.out())
        .containsPattern("(?m)^lo +up +127\\.0\\.0\\.1")
        .containsPattern("(?m)^any +up");
    assertThat(result.errors()).containsPattern("may (not )?capture packets");
  }

  private Path folder() {
    return temp.resolve("run");
  }

  /** Starts a recorder as the launcher does under LANG=C, and returns once it records. */
  private void record(String... options) throws IOException {
    // A build that was started in the background would pass ignored signals on.
    List<String> words = new ArrayList<>(List.of("env", "--default-signal"));
    words.addAll(List.of("NIGHTJAR_CALLER_LC_ALL=", "LC_ALL=C.UTF-8"));
    words.addAll(
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-cp",
            System.getProperty("java.class.path")));
    words.addAll(List.of(Nightjar.class.getName(), "record", "-o", folder().toString()));
    words.addAll(List.of(options));
    recorder = new ProcessBuilder(words).start();
    assertThat(recorder.errorReader(UTF_8).lines().anyMatch(line -> line.startsWith("Recording ")))
        .isTrue();
  }

  private static Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status = Nightjar.run(out, errors, arguments);
    return new Result(status, out.toString(UTF_8), errors.toString(UTF_8));
  }
}
