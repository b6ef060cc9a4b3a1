package org.nightjar.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recording.Recording;
import org.nightjar.system.capture.CaptureRequest;

@Timeout(120)
class RecorderTest {
  private static final long MILLI = 1_000_000;

  @TempDir Path temp;
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private List<Integer> pids = List.of();
  private List<String> command = List.of();
  private List<String> logs = List.of();
  private List<CaptureRequest> captures = List.of();
  private Duration interval = Duration.ofMillis(20);
  private Duration duration;

  @Test
  void countsOnlyWhatWasUsedWhileWatchedAndInventsNothing() throws Exception {
    try (Workload workload = new Workload()) {
      workload.burn("earlier 300 stay");
      workload.burn("ended-earlier 300 end");
      pids = List.of(workload.pid());
      Recorder recorder = start();
      long used = workload.burn("a)(b 600 stay");
      recorder.stop();
      assertThat(recorder.awaitEnd().status()).isZero();

      Recorded recorded = new Recorded(folder());
      assertThat(recorded.cpuNs("a)(b")).isCloseTo(used, within(10 * MILLI));
      assertThat(recorded.cpuNs("earlier")).isLessThan(10 * MILLI);
      assertThat(recorded.exitedNs()).isZero();
    }
  }

  @Test
  void findsTheTimeOfThreadsThatNoSampleSaw() throws Exception {
    try (Workload workload = new Workload()) {
      pids = List.of(workload.pid());
      interval = Duration.ofHours(1);
      Recorder recorder = start();
      long used = workload.burn("brief 200 end") + workload.burn("brief 200 end");
      recorder.stop();
      recorder.awaitEnd();

      Recorded recorded = new Recorded(folder());
      assertThat(recorded.cpuNs("brief")).isZero();
      assertThat(recorded.exitedNs()).isBetween(used - 50 * MILLI, used + 10 * MILLI);
    }
  }

  @Test
  void commandAndDescendantsAddUpToWhatTheShellReports() throws Exception {
    Path times = temp.resolve("times");
    String count = "sh -c 'i=0; while [ $i -lt %d ]; do i=$((i+1)); done'";
    String script =
        count.formatted(300_000)
            + "; for n in $(seq 60); do "
            + count.formatted(3000)
            + "; done; times > \"$0\"; exit 7";
    command = List.of("sh", "-c", script, times.toString());
    interval = Duration.ofMillis(100);

    Outcome outcome = start().awaitEnd();

    double seconds =
        Pattern.compile("m([\\d.]+)s")
            .matcher(Files.readString(times))
            .results()
            .mapToDouble(match -> Double.parseDouble(match.group(1)))
            .sum();
    Recorded recorded = new Recorded(folder());
    assertThat(outcome.status()).isEqualTo(7);
    assertThat(recorded.threads.size()).isGreaterThan(1);
    assertThat(recorded.totalNs() / 1e9).isCloseTo(seconds, within(0.06));
    assertThat(recorded.events)
        .map(Event::getKind)
        .containsExactly(Kind.PROCESS_ENDED, Kind.STOPPED);
  }

  @Test
  void stopRequestEndsTheCommandAndKeepsItsLastWords() throws Exception {
    Path log = temp.resolve("app.log");
    String script =
        "trap 'printf bye >> \"$0\"; exit 3' TERM; echo up > \"$0\"; while :; do sleep 0.1; done 2>/dev/null";
    command = List.of("sh", "-c", script, log.toString());
    logs = List.of(log.toString());
    Recorder recorder = start();
    while (new Recorded(folder()).logs.isEmpty()) {
      Thread.sleep(20);
    }

    Recording.open(folder()).requestStop();

    assertThat(recorder.awaitEnd().status()).isZero();
    assertThat(new Recorded(folder()).logs).containsEntry("app.log", "up\nbye\n");
    assertThat(Recording.open(folder()).state()).isEqualTo(Recording.State.FINISHED);
  }

  @Test
  void outputIsKeptAlsoWhenAWrapperEndsBeforeItsService() throws Exception {
    String service =
        "trap \"sleep 0.2; printf bye; exit\" TERM; echo up; echo oops >&2; while :; do sleep 0.1; done 2>/dev/null";
    command = List.of("/bin/sh", "-c", "sh -c \"$0\"; true", service);
    Recorder recorder = start();
    while (new Recorded(folder()).logs.size() < 2) {
      Thread.sleep(20);
    }
    recorder.stop();
    recorder.awaitEnd();

    assertThat(new Recorded(folder()).logs)
        .containsEntry("sh.stdout", "up\nbye\n")
        .containsEntry("sh.stderr", "oops\n");
  }

  @Test
  void endsWhenItsOnlyProcessDoes() throws Exception {
    Recorder recorder;
    try (Workload workload = new Workload()) {
      pids = List.of(workload.pid());
      recorder = start();
    }
    assertThat(recorder.awaitEnd().status()).isZero();
    assertThat(warnings).containsExactly("Process java (pid " + pids.get(0) + ") ended.");
  }

  @Test
  void endsWhenTheTimeIsUp() throws Exception {
    logs = List.of(temp + "/*.log");
    duration = Duration.ofMillis(50);
    assertThat(start().awaitEnd().reason()).isEqualTo("The time was up.");
  }

  @Test
  void failingSourceDoesNotStopTheOthers() throws Exception {
    Path log = Files.createFile(temp.resolve("app.log"));
    pids = List.of((int) ProcessHandle.current().pid());
    logs = List.of(log.toString());
    Recorder recorder = start();
    Files.createFile(Files.createDirectory(folder().resolve("logs")).resolve("1"));
    Files.writeString(log, "has nowhere to go\n");
    while (warnings.isEmpty()) {
      Thread.sleep(20);
    }
    int samples = new Recorded(folder()).samples;
    while (new Recorded(folder()).samples < samples + 2) {
      Thread.sleep(20);
    }
    recorder.stop();

    assertThat(recorder.awaitEnd().status()).isZero();
    assertThat(new Recorded(folder()).events)
        .map(Event::getKind)
        .filteredOn(kind -> kind != Kind.STACKS_TAKEN)
        .containsExactly(Kind.SOURCE_FAILED, Kind.STOPPED);
  }

  @Test
  void wrongCallsLeaveNothing() {
    assertRefused(WrongCallException.class, "There is nothing to record");
    logs = List.of(temp + "/[a.log");
    assertRefused(WrongCallException.class, "not a valid path or wildcard");
    logs = List.of();
    captures = List.of(new CaptureRequest("lo", "tcp port", 100));
    assertRefused(WrongCallException.class, "The capture filter \"tcp port\" is not valid");
    captures = List.of(new CaptureRequest("lo", "tcp port", 0));
    assertRefused(WrongCallException.class, "--snaplen must be");
    interval = Duration.ZERO;
    assertRefused(WrongCallException.class, "--interval must be");
  }

  @Test
  void failedStartsLeaveNothing() throws IOException {
    pids = List.of(Integer.MAX_VALUE);
    assertRefused(IOException.class, "There is no process 2147483647");
    long self = ProcessHandle.current().pid();
    pids =
        Stream.of(new File("/proc/self/task").list())
            .map(Integer::valueOf)
            .filter(tid -> tid != self)
            .limit(1)
            .toList();
    assertRefused(IOException.class, "is a thread of process " + self);
    pids = List.of();
    captures = List.of(new CaptureRequest("absent0", "", 100));
    assertRefused(IOException.class, "There is no interface absent0");
    captures = List.of();
    logs = List.of(temp.toString());
    assertRefused(IOException.class, "is not a regular file");
    logs = List.of();
    command = List.of("absent-program");
    assertRefused(IOException.class, "Cannot run absent-program");

    // This one fails only at the launch, when the folder exists.
    Path script = Files.writeString(temp.resolve("script"), "#!/absent/interpreter\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    command = List.of(script.toString());
    assertRefused(IOException.class, "Cannot run " + script);
  }

  private void assertRefused(Class<? extends Exception> kind, String words) {
    assertThatThrownBy(this::start).isInstanceOf(kind).hasMessageContaining(words);
    assertThat(folder()).doesNotExist();
  }

  private Path folder() {
    return temp.resolve("run");
  }

  private Recorder start() throws Exception {
    Plan plan =
        new Plan(
            folder(),
            pids,
            List.of(),
            command,
            interval,
            true,
            captures,
            logs,
            List.of(),
            duration,
            Plan.USUAL_MAX_BYTES,
            List.of(),
            List.of());
    Recorder recorder = new Recorder(plan, warnings::add);
    recorder.start();
    return recorder;
  }
}
