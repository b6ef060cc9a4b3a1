package org.nightjar.engine.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

class PatternsTest {
  private final PatternLearner learner = new PatternLearner();

  private int add(String message) {
    byte[] bytes = message.getBytes(UTF_8);
    return learner.add(bytes, 0, bytes.length);
  }

  private List<String> templates() {
    return learner.patterns().all().stream().skip(1).map(Pattern::template).toList();
  }

  private static String word(Random random) {
    return random.ints(8, 'g', 'z').mapToObj(Character::toString).collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      order 17 took=12ms|order 9 took=340ms                     ¦ order <*> took=<*>ms
      sent 512 B to 10.0.0.1:80|sent 1.5 MB to 10.0.0.7:443     ¦ sent <*> to <*>
      deleting blk_17|deleting blk_-3 blk_4 blk_5               ¦ deleting blk_<*>
      login at Mon Jan 5 10:00:00|login at Tue Feb 17 09:30:00  ¦ login at <*>
      cannot read /var/log/a|cannot read /var/log/other         ¦ cannot read /var/log/<*>
      lock tag="a b" held|lock tag="c" held                     ¦ lock tag="<*>" held
      link aa:bb:0c:dd:ee:ff up|link 02:42:ac:11:00:02 up       ¦ link <*> up
      closed session for user ann|closed session for user bob   ¦ closed session for user <*>
      moved shard to eu-west|moved shard to us-east             ¦ moved shard to <*>
      close(3) = 0 [12]|close(4) = -1 [9]                       ¦ close(<*>) [<*>]
      fan enable.....0|fan enable.....1|fan stall enable...0     ¦ fan enable.....<*>|fan stall enable...0
      HTTP/2 is on|HTTP/2 is on                                 ¦ HTTP/2 is on
      session 1 opened|session 2 closed                         ¦ session 1 opened|session 2 closed
      job went from NEW|job went from RUNNING                   ¦ job went from NEW|job went from RUNNING
      ユーザー17がログインしました|ユーザー4がログインしました|接続5が切れました ¦ ユーザー<*>がログインしました|接続5が切れました
      """)
  void messagesGiveTemplates(String messages, String templates) {
    Stream.of(messages.split("\\|")).forEach(this::add);
    assertThat(templates()).containsExactlyInAnyOrder(templates.split("\\|"));
  }

  @Test
  void manyWordsInOnePlaceAreAVariable() {
    Stream.of("apples", "pears", "plums", "figs", "limes", "kiwis")
        .forEach(fruit -> add("we sold some " + fruit + " today"));
    assertThat(templates()).containsExactly("we sold some <*> today");
  }

  @Test
  void aRangeHasItsOwnErrorsAndAnExampleOfThem(@TempDir Path folder) throws IOException {
    String lines =
        """
        1970-01-01T00:00:01Z INFO got 200
        1970-01-01T00:00:02Z ERROR got 500
        1970-01-01T00:00:03Z INFO got 201
        1970-01-01T00:00:04Z ERROR got 503
        1970-01-01T00:00:05Z INFO got 204
        """;
    try (Workspace workspace = new Workspace(ReadOptions.DEFAULT, warning -> {})) {
      workspace.add(List.of(Files.writeString(folder.resolve("a.log"), lines)), Cancellation.NEVER);
      workspace.indexAll();
      List<LogSource> logs = workspace.sources(LogSource.class);
      PatternIndex index = new PatternIndex();
      assertThat(index.progress(logs)).isZero();
      index.learnAll(logs, Cancellation.NEVER);
      assertThat(index.progress(logs)).isOne();
      PatternTable table =
          new PatternTable((range, never) -> index.count(logs, range, never), any -> true);

      assertThat(detailsFrom(0, table)).endsWith("ERROR: 2 of 5 records.\n\nFor example:\ngot 500");
      assertThat(detailsFrom(3, table)).endsWith("ERROR: 1 of 3 records.\n\nFor example:\ngot 503");
      assertThat(detailsFrom(5, table)).isEqualTo("got <*>\n\nFor example:\ngot 204");
    }
  }

  private static String detailsFrom(int second, PatternTable table) {
    PatternView view =
        table.view(new TimeRange(second * Nanos.SECOND, Nanos.MINUTE), Cancellation.NEVER);
    return ((Details.Text) view.details(0).orElseThrow()).text();
  }

  @Test
  void onlyTheFirstLineCounts() {
    add("failed\n\tat a.B.c");
    add("failed\r\n\tat d.E.f\n\tat g");
    add("");
    assertThat(templates()).containsExactlyInAnyOrder("failed", "(no message)");
  }

  @Test
  void endlessNamesAddNoShapes() {
    Random random = new Random(1);
    int highest = 0;
    for (int i = 0; i < 50_000; i++) {
      highest = Math.max(highest, add("granted " + word(random) + " access to " + word(random)));
    }
    assertThat(highest).isLessThan(5000);
    assertThat(templates()).containsExactly("granted <*> access to <*>");
  }

  @Test
  void noiseEndsInOnePatternForTheRest() {
    Random random = new Random(2);
    for (int i = 0; i < 40_000; i++) {
      add(word(random) + " " + word(random) + " " + word(random));
    }
    int shape = add("and yet another");
    assertThat(learner.patterns().ofShape(shape).template()).isEqualTo("(other messages)");
  }

  @Test
  void anyBytesAreClassifiedAsTheyWereLearnt() {
    Random random = new Random(3);
    byte[] alphabet = "ab1. =:\"'/\\-_,\n(é語".getBytes(UTF_8);
    byte[][] messages = new byte[1500][];
    int[] shapes = new int[messages.length];
    for (int i = 0; i < messages.length; i++) {
      messages[i] = new byte[random.nextInt(i % 100 == 0 ? 5000 : 12)];
      for (int at = 0; at < messages[i].length; at++) {
        messages[i][at] = alphabet[random.nextInt(alphabet.length)];
      }
      shapes[i] = learner.add(messages[i], 0, messages[i].length);
    }
    Patterns.Classifier classifier = learner.patterns().classifier();
    for (int i = 0; i < messages.length; i++) {
      assertThat(classifier.shapeOf(messages[i], 0, messages[i].length)).isEqualTo(shapes[i]);
    }
  }
}
