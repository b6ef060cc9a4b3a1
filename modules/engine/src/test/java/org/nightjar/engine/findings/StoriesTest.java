package org.nightjar.engine.findings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.findings.Conditions.Sampler;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recording.Disk;
import org.nightjar.recording.LogWriter;
import org.nightjar.recording.RecordingWriter;

/** What is said of runs of ten minutes, in which trouble mostly lasts from second 300 to 330. */
class StoriesTest extends Fixtures {
  private static final int SECONDS = 600;

  private final SampleText samples = new SampleText(Sampler.PIDSTAT, 1);
  private final Random random = new Random(1);
  private double megabytes = 100;
  private int files = 50;

  private static boolean inTrouble(int second) {
    return second >= 300 && second < 330;
  }

  private static long time(int second) {
    return (Night.START + second) * Nanos.SECOND;
  }

  private Path threads(IntConsumer eachSecond) throws IOException {
    for (int second = 0; second < SECONDS; second++) {
      samples.run("main", 0.01, 0);
      eachSecond.accept(second);
      samples.sample(Night.START + second + 1, megabytes, files);
    }
    return file("pidstat.txt", samples.text());
  }

  private double about(double share) {
    return share * (0.8 + 0.4 * random.nextDouble());
  }

  private static String lines(IntFunction<List<String>> ofSecond) {
    StringBuilder text = new StringBuilder();
    for (int second = 0; second < SECONDS; second++) {
      Instant stamp = Instant.ofEpochSecond(Night.START + second);
      ofSecond.apply(second).forEach(line -> text.append(stamp + " " + line + "\n"));
    }
    return text.toString();
  }

  private static List<String> served(int orders) {
    return Collections.nCopies(orders, "[worker-1] INFO served an order");
  }

  private Path slowReplies(IntPredicate isSlow) throws IOException {
    TcpCapture capture = new TcpCapture();
    for (int tenth = 0; tenth < 10 * SECONDS; tenth += 2) {
      long millis = isSlow.test(tenth / 10) ? 160 : 2;
      capture.request(
          time(0) + (100L * tenth + 10) * Nanos.MILLISECOND,
          millis * Nanos.MILLISECOND,
          TcpCapture.Mishap.NONE);
    }
    return file("a.pcap", capture.bytes());
  }

  private Examination examine(Path... inputs) {
    return examine(Set.of(), inputs);
  }

  private Examination examine(Set<String> expectedKeys, Path... inputs) {
    Workspace workspace = open(inputs);
    workspace.indexAll();
    return new Examiner(workspace).examine(TimeRange.ALL, expectedKeys, Cancellation.NEVER);
  }

  private List<String> summaries(Path... inputs) {
    return examine(inputs).findings().stream().map(Finding::summary).toList();
  }

  @Test
  void signsThatCoincideAreOneStoryAndRankAboveALesserOne() throws IOException {
    Path threads =
        threads(
            second -> {
              samples.run("refresher", inTrouble(second) ? 1 : 0, 0);
              samples.run("mailer", about(second >= 120 ? 0.3 : 0.1), 0);
            });
    Path log =
        file(
            "shop.log",
            lines(
                second ->
                    inTrouble(second)
                        ? List.of("[refresher] ERROR refresh failed", served(1).get(0))
                        : served(1)));
    List<Finding> findings = examine(threads, log, slowReplies(StoriesTest::inTrouble)).findings();
    assertThat(findings).extracting(Finding::key).containsExactly("spin:refresher", "step:mailer");
    assertThat(findings.get(0).range().start()).isEqualTo(time(300));
    assertThat(findings.get(0).summary())
        .isEqualTo(
            "Thread refresher spun at 100% of a core for 30 s, after being idle. At the same time, it logged \"refresh failed\" 30 times, and replies from 10.0.0.2:80 took a median of 160 ms instead of 2 ms.");
    assertThat(findings.get(1).ongoing()).isTrue();
  }

  private String storyOfSpin(String spinning, String idle, String logging) throws IOException {
    Path threads =
        threads(
            second -> {
              samples.run(spinning, inTrouble(second) ? 1 : 0, 0);
              samples.run(idle, 0.01, 0);
            });
    List<String> failing = List.of("[" + logging + "] ERROR refresh failed", served(1).get(0));
    Path log = file("shop.log", lines(second -> inTrouble(second) ? failing : served(1)));
    return summaries(threads, log).get(0);
  }

  @Test
  void aThreadDoesNotTakeTheLinesOfOneWhoseNameEndsItsOwn() throws IOException {
    assertThat(storyOfSpin("db-loader-1", "loader-1", "loader-1"))
        .startsWith("Thread db-loader-1 spun")
        .doesNotContain("it logged", "of that name");
  }

  @Test
  void linesUnderANameThatFitsSeveralThreadsAreNotClaimedForOne() throws IOException {
    assertThat(storyOfSpin("red-refresher", "blue-refresher", "refresher"))
        .contains("a thread of that name logged \"refresh failed\"");
  }

  @Test
  void aThreadThatNeverSleepsSpinsEvenIfABusyMachineLetsItRunLittle() throws IOException {
    Path threads =
        threads(
            second ->
                samples.run("refresher", inTrouble(second) ? 0.3 : 0, inTrouble(second) ? 0.7 : 0));
    assertThat(examine(threads).findings())
        .extracting(Finding::key)
        .containsExactly("spin:refresher");
  }

  @Test
  void aThreadThatStopsSleepingIsNotStarvedHoweverLittleItRuns() throws IOException {
    Path threads =
        threads(
            second -> {
              double cpu = inTrouble(second) ? 0.07 + 0.005 * (second - 300) : 0.01;
              samples.run("server", cpu, inTrouble(second) ? 0.98 - cpu : 0.03);
            });
    assertThat(summaries(threads))
        .containsExactly(
            "Thread server spun at 14% of a core, all that it could get, for 30 s, up from 1%.");
  }

  @Test
  void aThreadThatNeverSleepsButDoesNoMoreThanUsualIsStarved() throws IOException {
    Path threads = threads(second -> samples.run("server", 0.1, inTrouble(second) ? 0.9 : 0));
    assertThat(examine(threads).findings())
        .extracting(Finding::key)
        .containsExactly("starved:server");
  }

  @Test
  void shortLivedThreadsAreNamedAfterTheFewThatSamplesCaught() throws IOException {
    Path threads =
        threads(
            second -> {
              samples.run("idle", 0, 0);
              samples.end("export-" + (second - 1));
              samples.runUnseen(inTrouble(second) ? 0.6 : 0);
              if (inTrouble(second) && second % 10 == 5) {
                samples.run("export-" + second, 0.1, 0);
              }
            });
    IntFunction<String> done = second -> "[export-" + second + "] INFO export done";
    Path log = file("shop.log", lines(second -> servedOr(inTrouble(second), done.apply(second))));
    Finding burst = examine(threads, log).findings().get(0);
    assertThat(burst.key()).isEqualTo("burst:export-*");
    assertThat(burst.summary())
        .startsWith("Short-lived threads such as export-* used ")
        .endsWith("they logged \"export done\" 30 times.");
    assertThat(burst.signs().get(0).evidence())
        .map(evidence -> ((Evidence.OfThread) evidence).thread().name())
        .containsExactly("export-305", "export-315", "export-325", ThreadId.EXITED);
  }

  @Test
  void aThreadsLinesAreCountedOverTheWholeFinding() throws IOException {
    Path threads = threads(second -> samples.run("refresher", inTrouble(second) ? 1 : 0, 0));
    IntPredicate longer = second -> second >= 300 && second < 334;
    String failed = "[refresher] ERROR refresh failed";
    Path log = file("shop.log", lines(second -> servedOr(longer.test(second), failed)));
    Finding spin = examine(threads, log, slowReplies(longer)).findings().get(0);
    assertThat(spin.range()).isEqualTo(new TimeRange(time(300), time(334)));
    assertThat(spin.summary()).contains("it logged \"refresh failed\" 34 times");
  }

  @Test
  void howLongRepliesWereSlowIsSaidApartFromHowSlow() throws IOException {
    assertThat(summaries(slowReplies(StoriesTest::inTrouble)))
        .containsExactly(
            "For 30 s, replies from 10.0.0.2:80 took a median of 160 ms instead of 2 ms.");
  }

  @Test
  void starvationIsNamedAfterAThreadThatHasWork() throws IOException {
    Path threads =
        threads(
            second -> {
              samples.run("timer", 0.0002, inTrouble(second) ? 0.9 : 0);
              samples.run("server", 0.05, inTrouble(second) ? 0.6 : 0);
            });
    assertThat(examine(threads).findings())
        .extracting(Finding::key)
        .containsExactly("starved:server");
  }

  @Test
  void threadsThatWaitBecauseTheyWorkHarderAreNotJustStarved() throws IOException {
    // The machine is busy for longer than the trouble lasts, and the log is written only in it.
    Path threads =
        threads(
            second ->
                List.of("backend-1", "backend-2")
                    .forEach(
                        name ->
                            samples.run(
                                name,
                                about(inTrouble(second) ? 0.15 : 0.01),
                                inTrouble(second)
                                    ? 0.7
                                    : second >= 250 && second < 370 ? 0.25 : 0.01)));
    Path log =
        file(
            "db.log",
            lines(
                second ->
                    inTrouble(second)
                        ? List.of("INFO slow statement")
                        : served(second % 599 == 0 ? 1 : 0)));
    Finding first = examine(threads, log, slowReplies(StoriesTest::inTrouble)).findings().get(0);
    assertThat(first.range()).isEqualTo(new TimeRange(time(300), time(330)));
    assertThat(first.kind()).isNotEqualTo(FindingKind.STARVED);
    assertThat(first.summary())
        .contains(
            "a median of 160 ms",
            "of a core, up from 2%",
            "db.log said \"slow statement\" 30 times");
    assertThat(first.signs())
        .filteredOn(sign -> sign.kind() == FindingKind.STARVED)
        .singleElement()
        .extracting(Sign::sentence)
        .asString()
        .contains("while their own CPU rose to ");
  }

  @Test
  void anIncidentQuotesWhatTheLogDoesNotUsuallySayAndNothingElse() throws IOException {
    String text =
        lines(
            second ->
                second == 299
                    ? List.of("INFO pool size changed from 50 to 2")
                    : second == 100
                        ? List.of("INFO certificate renewed")
                        : servedOr(
                            second % 10 == 5,
                            inTrouble(second) ? "INFO waiting for a lock" : "INFO tick",
                            "INFO health checked"));
    Finding slow =
        examine(file("db.log", text), slowReplies(StoriesTest::inTrouble)).findings().get(0);
    assertThat(slow.signs())
        .extracting(Sign::subject)
        .containsExactly(TcpCapture.SERVER, "pool size changed from 50 to 2", "waiting for a lock");
    assertThat(slow.range().start()).isEqualTo(time(299));
  }

  @Test
  void anErrorOfALongLogIsDatedToTheSecondAndToldWithItsException() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int second = 0; second < 40_000; second += second / 100 == 200 ? 1 : 50) {
      String line =
          second == 20_002
              ? "ERROR order lost\njava.sql.SQLException: no connection\n\tat a.B.c(B.java:1)"
              : second > 20_002 && second < 20_060 ? "ERROR request failed" : "INFO served";
      text.append(Instant.ofEpochSecond(Night.START + second) + " " + line + "\n");
    }
    Finding errors = examine(file("shop.log", text.toString())).findings().get(0);
    assertThat(errors.summary())
        .contains("\"order lost\" (java.sql.SQLException: no connection) was logged once");
    assertThat(errors.signs())
        .extracting(Sign::range)
        .containsExactly(
            new TimeRange(time(20_003), time(20_060)), new TimeRange(time(20_002), time(20_003)));
  }

  @Test
  void aNewErrorIsNamedHoweverItsMeanIsRounded() throws IOException {
    // In doubles, 29 / 7 * 7 is more than 29.
    String text =
        lines(
            second ->
                second >= 300 && second < 307
                    ? Collections.nCopies(second == 303 ? 5 : 4, "ERROR no upstream")
                    : served(1));
    assertThat(summaries(file("a.log", text)))
        .containsExactly(
            "The error \"no upstream\" was logged 29 times in 7 s, and at no other time.");
  }

  @Test
  void aLongQuoteIsCutAfterAWord() throws IOException {
    String error = "ERROR " + "unreachable ".repeat(20);
    assertThat(summaries(file("a.log", lines(second -> servedOr(inTrouble(second), error)))).get(0))
        .contains(" unreachable …\"");
  }

  @Test
  void whatLeaksTogetherIsOneFindingNamedAfterTheThreads() throws IOException {
    Path threads =
        threads(
            second -> {
              megabytes++;
              files++;
              for (int session = 0; session < 3 + second / 20; session++) {
                samples.run("session-" + session, 0, 0);
              }
            });
    List<Finding> findings = examine(threads).findings();
    assertThat(findings).extracting(Finding::key).containsExactly("leak:session-*");
    assertThat(findings.get(0).signs()).hasSize(3);
  }

  @Test
  void aYoungHeapIsADoubtAndAQuietRunSaysWhatWasLookedAt() throws IOException {
    Examination examination =
        examine(
            threads(
                second -> {
                  megabytes += 0.2;
                  samples.run("VM Thread", 0, 0);
                }));
    assertThat(examination.headline(Set.of())).isEqualTo("Quiet: nothing stood out in 10 min.");
    assertThat(examination.examined()).containsExactly("2 threads", "memory", "open files");
    assertThat(examination.unjudged())
        .anyMatch(note -> note.endsWith("too short a time to tell a leak from warm-up."))
        .contains("Errors and silences: there is no log.");
  }

  @Test
  void aPoolThatStepsUpWithItsLoadIsNoFinding() throws IOException {
    Path threads =
        threads(
            second ->
                List.of("worker-1", "worker-2")
                    .forEach(name -> samples.run(name, about(second < 300 ? 0.1 : 0.3), 0)));
    assertThat(
            summaries(threads, file("rising.log", lines(second -> served(second < 300 ? 2 : 6)))))
        .isEmpty();
    assertThat(summaries(threads, file("level.log", lines(second -> served(2)))))
        .singleElement()
        .asString()
        .startsWith("2 threads of worker-* stepped up to ");
  }

  @Test
  void aRunOfAJobIsAFindingOnlyIfItTakesFarLongerThanTheOthers() throws IOException {
    Path threads =
        threads(second -> samples.run("backup", second % 100 < 4 || inTrouble(second) ? 1 : 0, 0));
    assertThat(summaries(threads))
        .containsExactly(
            "Thread backup spun at 100% of a core for 30 s, though its regular runs take 4 s.");
  }

  private static List<String> servedOr(boolean instead, String... lines) {
    return instead ? List.of(lines) : served(1);
  }

  @Test
  void aNewErrorIsNotPutDownToTheLoadThatCameWithIt() throws IOException {
    String text =
        lines(
            second ->
                inTrouble(second)
                    ? List.of("ERROR import failed", "INFO read", "INFO read", "INFO read")
                    : served(second % 599 == 0 ? 1 : 0));
    assertThat(summaries(file("job.log", text)))
        .singleElement()
        .asString()
        .contains("import failed");
  }

  @Test
  void aGraveErrorIsToldEvenAtAShutdownOrIfItComesOften() throws IOException {
    String last =
        lines(
            second -> servedOr(second == 599, "ERROR OutOfMemoryError", "INFO Shutdown initiated"));
    assertThat(summaries(file("a.log", last)))
        .containsExactly(
            "The log a.log said \"OutOfMemoryError\". At the same time, a.log said \"Shutdown initiated\" once.");
    String often = lines(second -> servedOr(second % 100 == 70, "ERROR OutOfMemoryError"));
    assertThat(summaries(file("b.log", often)))
        .containsExactly("The log b.log said \"OutOfMemoryError\", the first of 6 times.");
  }

  @Test
  void aLogThatHoldsNothingButOneBurstIsJudgedOverTheRunBesideIt() throws IOException {
    Path errors =
        file(
            "error.log",
            lines(second -> inTrouble(second) ? List.of("ERROR no upstream") : List.of()));
    assertThat(summaries(errors, threads(second -> {})))
        .containsExactly(
            "The error \"no upstream\" was logged 30 times in 30 s, and at no other time.");
  }

  @Test
  void aRotatedFileHasNoWarmUpOfItsOwn() throws IOException {
    Path older = file("shop.log.1", lines(second -> served(second < 300 ? 1 : 0)));
    Path newer =
        file(
            "shop.log",
            lines(
                second ->
                    second < 300 ? List.of() : servedOr(inTrouble(second), "ERROR no upstream")));
    assertThat(summaries(older, newer)).singleElement().asString().contains("30 times in 30 s");
  }

  @Test
  void aReloadIsNoRestart() throws IOException {
    String started = "NOTICE start worker processes";
    assertThat(
            summaries(
                file(
                    "a.log",
                    lines(second -> servedOr(second == 300, "NOTICE reconfiguring", started)))))
        .isEmpty();
    assertThat(summaries(file("b.log", lines(second -> servedOr(second == 300, started)))))
        .hasSize(1);
  }

  @Test
  void manySpinsAtNoScheduleAreOneFinding() throws IOException {
    int next = 400;
    for (int second = 0; second < 6000; second++) {
      next += second == next + 20 ? 60 + random.nextInt(500) : 0;
      samples.run("indexer", second >= next ? 1 : 0.01, 0);
      samples.sample(Night.START + second, megabytes, files);
    }
    assertThat(summaries(file("pidstat.txt", samples.text())))
        .singleElement()
        .asString()
        .contains("spun", "times in all");
  }

  private Path recording(Event.Kind kind, String sentence) throws IOException {
    Manifest manifest = Manifest.newBuilder().setZone("UTC").setStartEpochNs(time(0)).build();
    RecordingWriter writer = RecordingWriter.create(folder.resolve("night"), manifest, Disk.PLAIN);
    try (LogWriter log = writer.newLog("/srv/shop.log")) {
      String text = lines(second -> served(inTrouble(second) ? 0 : 3));
      log.append(text.getBytes(UTF_8), text.length(), time(SECONDS));
    }
    writer.addEvent(
        Event.newBuilder()
            .setKind(kind)
            .setEpochNs(time(300))
            .setEndEpochNs(time(330))
            .setMessage(sentence)
            .build());
    writer.finish();
    return writer.folder();
  }

  @Test
  void aGapInTheRecordingIsNoSilence() throws IOException {
    assertThat(summaries(recording(Event.Kind.SUSPENDED, "The machine slept for 30 s.")))
        .containsExactly("The machine slept for 30 s.");
  }

  @Test
  void aRestartTakesInTheSilenceThatCameWithIt() throws IOException {
    assertThat(
            summaries(
                recording(Event.Kind.PROCESS_RESTARTED, "Process shop (pid 8) started again.")))
        .containsExactly(
            "Process shop (pid 8) started again, 30 s after it had ended. At the same time, the log shop.log fell silent.");
  }

  @Test
  void oneRecordIsTooShortToBeCalledQuiet() throws IOException {
    assertThat(examine(file("one.log", "2026-01-05T03:00:00Z INFO hello\n")).headline(Set.of()))
        .startsWith("Too short to judge");
  }

  @Test
  void anExpectedSpinDoesNotHideTheErrorsThatComeWithIt() throws IOException {
    Path threads = threads(second -> samples.run("backup-1", inTrouble(second) ? 1 : 0.01, 0));
    Path log =
        file(
            "app.log",
            lines(
                second ->
                    Stream.concat(
                            served(3).stream(),
                            Collections.nCopies(
                                inTrouble(second) ? 170 : 0, "[worker-1] ERROR order lost")
                                .stream())
                        .toList()));
    Set<String> keys = Set.of("spin:backup-*");
    assertThat(examine(threads, log).findings())
        .extracting(Finding::key)
        .containsExactlyElementsOf(keys);
    assertThat(examine(keys, threads).unexpected(keys)).isEmpty();
    Examination examination = examine(keys, threads, log);
    assertThat(examination.findings()).hasSize(2);
    assertThat(examination.unexpected(keys))
        .extracting(Finding::kind)
        .containsExactly(FindingKind.ERRORS);
  }

  @Test
  void expectedFindingsLeaveTheirPlacesToTheOthers() throws IOException {
    Path threads =
        threads(
            second -> {
              for (int job = 0; job < 35; job++) {
                int since = second - 65 - 15 * job;
                String name = "" + (char) ('a' + job / 6) + (char) ('a' + job % 6) + "job";
                samples.run(name, since >= 0 && since < 6 ? 1 : 0.01, 0);
              }
            });
    List<Finding> first = examine(threads).findings();
    assertThat(first).hasSize(30);
    Set<String> keys = first.stream().map(Finding::key).collect(Collectors.toSet());
    assertThat(examine(keys, threads).unexpected(keys)).hasSize(5);
  }
}
