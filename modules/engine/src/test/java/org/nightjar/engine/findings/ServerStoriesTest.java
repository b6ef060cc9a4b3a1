package org.nightjar.engine.findings;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.compare.RangeDifferences;
import org.nightjar.engine.findings.TcpCapture.Mishap;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.PacketQuery;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** What is said of a server that is asked twenty times a second for five minutes. */
class ServerStoriesTest extends Fixtures {
  private final TcpCapture capture = new TcpCapture();
  private Workspace workspace;

  private static long time(int millis) {
    return Night.START * Nanos.SECOND + millis * Nanos.MILLISECOND;
  }

  private void ask(int millis, int wait) {
    capture.request(time(millis), wait * Nanos.MILLISECOND, Mishap.NONE);
  }

  private Examination examine(IntConsumer atMillis) throws IOException {
    for (int millis = 25; millis < 300_000; millis += 50) {
      atMillis.accept(millis);
    }
    workspace = open(file("a.pcap", capture.bytes()));
    workspace.indexAll();
    return new Examiner(workspace).examine(TimeRange.ALL, Set.of(), Cancellation.NEVER);
  }

  private Finding only(IntConsumer atMillis) throws IOException {
    Examination examination = examine(atMillis);
    assertThat(examination.findings()).hasSize(1);
    return examination.findings().get(0);
  }

  /** How many packets its first piece of evidence shows. */
  private long shown(Finding finding) {
    String filter = ((Evidence.OfPackets) finding.signs().get(0).evidence().get(0)).filter();
    PacketSource.Parts parts = workspace.sources(PacketSource.class).get(0).parts();
    return new PacketQuery(
            parts, Decoding.PLAIN, filter, UTC, finding.range(), Long.MAX_VALUE, warning -> {})
        .count();
  }

  @Test
  void failuresInAnAccessLogAreShownByAnExample() throws IOException {
    StringBuilder log = new StringBuilder();
    for (int second = 0; second < 600; second++) {
      log.append(
          "10.0.0.1 - - [01/Mar/2025:14:%02d:%02d +0000] \"GET /item/%d HTTP/1.1\" %d 2\n"
              .formatted(second / 60, second % 60, second, second / 30 == 10 ? 502 : 200));
    }
    workspace = open(file("access.log", log.toString()));
    workspace.indexAll();
    assertThat(
            new Examiner(workspace).examine(TimeRange.ALL, Set.of(), Cancellation.NEVER).findings())
        .singleElement()
        .extracting(Finding::summary)
        .asString()
        .contains("\"GET /item/300 HTTP/1.1\" 502 2) was logged 30 times");
  }

  @Test
  void aFailureJustBeforeAWholeSecondBelongsToItsBurst() throws IOException {
    Finding failures =
        only(
            millis ->
                capture.request(
                    time(millis),
                    Nanos.MILLISECOND,
                    millis > 99_950 && millis < 120_000 ? Mishap.FAILURE : Mishap.NONE));
    assertThat(failures.summary())
        .isEqualTo(
            "Server 10.0.0.2:80 answered all 401 requests with an error such as \"HTTP 503\" in 21 s, and at no other time.");
    assertThat(failures.severity()).isEqualTo(Severity.HIGH);
    assertThat(shown(failures)).isEqualTo(401);
  }

  private void freeze(int millis) {
    if (millis < 99_600 || millis > 120_500) {
      ask(millis, 1);
    } else if (millis < 100_000) {
      ask(millis, 120_500 - millis);
    }
  }

  @Test
  void aFreezeIsGraveAndHoldsTheRequestsThatWaitedAndTheirReplies() throws IOException {
    Finding freeze = only(this::freeze);
    assertThat(freeze.kind()).isEqualTo(FindingKind.UNANSWERED);
    assertThat(freeze.severity()).isEqualTo(Severity.HIGH);
    assertThat(freeze.range()).isEqualTo(new TimeRange(time(99_000), time(121_000)));
    assertThat(shown(freeze)).isEqualTo(8);
  }

  @Test
  void repliesThatStopAreLowerHoweverManyCatchUpAfterwards() throws IOException {
    examine(
        millis -> {
          freeze(millis);
          for (int extra = 1; millis / 1000 == 121 && extra < 45; extra++) {
            ask(millis + extra, 1);
          }
        });
    assertThat(
            rows(
                RangeDifferences.table(workspace, new PatternIndex()),
                new TimeRange(time(100_000), time(120_000)),
                "verdict",
                "subject"))
        .containsExactly("lower|10.0.0.2:80");
  }

  @Test
  void aFewRepliesThatAreSlowAgainAndAgainAreAFinding() throws IOException {
    Finding slow =
        only(
            millis ->
                ask(
                    millis,
                    millis >= 100_000 && millis < 130_000 && millis % 3000 == 1025 ? 500 : 2));
    assertThat(slow.summary())
        .isEqualTo(
            "In 28 s, 10 of 560 replies from 10.0.0.2:80 took over 100 ms and up to 500 ms, against a usual 99th percentile of 2 ms.");
    assertThat(shown(slow)).isEqualTo(10);
  }

  @Test
  void stragglersThatComeAllAlongAreNone() throws IOException {
    Random random = new Random(1);
    assertThat(
            examine(millis -> ask(millis, random.nextInt(150) == 0 ? 500 : 2)).headline(Set.of()))
        .startsWith("Quiet");
  }

  @Test
  void aServerThatIsGoneRefusesConnectionsAndDoesNotHang() throws IOException {
    Finding gone =
        only(
            millis -> {
              if (millis / 20_000 == 5) {
                capture.refuse(time(millis));
              } else {
                ask(millis, 1);
              }
            });
    assertThat(gone.summary())
        .isEqualTo("Server 10.0.0.2:80 refused 400 connections in 20 s, and at no other time.");
    assertThat(gone.severity()).isEqualTo(Severity.HIGH);
    assertThat(shown(gone)).isEqualTo(400);
  }

  @Test
  void aCaptureWhoseServerCannotBeJudgedIsNotQuiet() throws IOException {
    Examination examination =
        examine(
            millis -> {
              if (millis % 20_000 == 25) {
                ask(millis, 1);
              }
            });
    assertThat(examination.headline(Set.of())).startsWith("Too short to judge");
  }
}
