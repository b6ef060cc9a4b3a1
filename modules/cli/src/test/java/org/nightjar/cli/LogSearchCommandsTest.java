package org.nightjar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogSearchCommandsTest {

  @TempDir Path folder;

  @BeforeEach
  void writeLog() throws IOException {
    Files.writeString(
        folder.resolve("a.log"),
        """
        2025-03-01 10:00:00 [main] INFO order 1 took=12ms
        2025-03-01 10:02:00 [db] ERROR Lost f(x)
        \tat a.B.c
        2025-03-01 10:01:00 [web] WARN order 2 took=900ms
        """);
  }

  /** The log follows the command's name, and "@" stands for its folder. */
  private Result run(String words) {

    String[] arguments =
        Stream.of((words + " @a.log --zone UTC").split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    return Result.of(arguments);
  }

  private String printed(String words) {
    Result result = run(words + " --format tsv");
    assertThat(result.status()).as(result.err()).isZero();
    return result.out().strip().replace('\t', '|').replace('\n', ' ');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      logs -e line --grep a\\.B                     ¦ 2
      logs -e line -i -F --grep LOST --grep f(x)    ¦ 2
      logs -e line --exclude order                  ¦ 2
      logs --count --grep took=\\d{3}ms             ¦ 1
      logs -e line --thread db --thread web         ¦ 4 2
      logs -e line --exclude-thread main --file-order ¦ 2 4
      logs -e took --where took>0.5s                ¦ 900ms
      logs -e line --exclude-range 10:01..10:02     ¦ 1 2
      logs -e pattern --level warn                  ¦ order <*> took=<*>ms Lost f(x)
      logs -e line --level error -B 1               ¦ 4 2
      logs -e line --level error -B 1 --file-order  ¦ 1 2
      logs -e line --grep order -m 1                ¦ 1
      logs -e line --grep order -m 1 -C 1           ¦ 1 4
      logs -e line --grep order -C 2147483647       ¦ 1 4 2
      logs -e line --level warn -m 1 -C 1 -A 0      ¦ 1 4
      patterns -e count -e level -e pattern         ¦ 2|WARN|order <*> took=<*>ms 1|ERROR|Lost f(x)
      patterns -e count -e share_pct --since 10:01  ¦ 1|50.000 1|50.000
      patterns -e worst -e errors                   ¦ 1 WARN|0 ERROR|1
      patterns --count --thread db                  ¦ 1
      """)
  void optionsChooseRecords(String words, String expected) {
    assertThat(printed(words)).isEqualTo(expected);
  }

  @Test
  void aPatternHasItsFirstAndLastTimeAndIsChosenByItsId() {
    assertThat(printed("patterns -e first -e last --grep order"))
        .matches("2025-03-01T10:00:00.*\\|2025-03-01T10:01:00.*");
    String id = printed("patterns -e pattern_id --thread web");
    assertThat(printed("logs -e line --pattern " + id)).isEqualTo("1 4");
    assertThat(printed("logs -e line --exclude-pattern " + id)).isEqualTo("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      logs --grep a(?=b)            ¦ has no lookahead
      logs --where took             ¦ is not a condition
      logs --where took>slow        ¦ is not a number
      logs --where toko>1           ¦ no field 'toko'
      logs --pattern 123            ¦ no pattern '123'
      logs --exclude-range 10:01    ¦ is not a range
      logs --tail 5                 ¦ goes with --follow
      logs --follow --count         ¦ never ends
      chart -o @a.png --number a=\\d ¦ in parentheses
      """)
  void aWrongCallGetsOneSentence(String words, String cause) {
    Result result = run(words);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(cause).hasLineCount(1);
  }

  @Test
  void aNumberGetsAPanelOfItsOwn() throws IOException {
    assertThat(run("chart -o @plain.png").status()).isZero();
    assertThat(run("chart -o @took.png --number took=(\\d+)ms").err()).isEmpty();
    assertThat(ImageIO.read(folder.resolve("took.png").toFile()).getHeight())
        .isGreaterThan(ImageIO.read(folder.resolve("plain.png").toFile()).getHeight());
    assertThat(run("chart -o @none.png --number size=(\\d+)").err())
        .contains("No record has a number");
  }
}
