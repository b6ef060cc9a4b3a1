package org.nightjar.recorder.listen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineFramingTest {
  private final Random random = new Random(1);

  @Test
  void everyFramingGivesTheSameLinesWhereverTheStreamIsCut() {
    Map.of(
            "one\r\n\n\tat two\nlast", "one\r\n\n\tat two\nlast\n",
            "2025 was a year\n200 <b>\n", "2025 was a year\n200 <b>\n",
            "plain\n9 <13>hello", "plain\n9 <13>hello\n",
            "9 <13>hello14 <3>boom\n\tat x\n", "<13>hello\n<3>boom\n\tat x\n",
            "9 <13>hello\n<14>newline\n8 <14>back", "<13>hello\n<14>newline\n<14>back\n",
            "<14>python\0<14>too\n\0", "<14>python\n<14>too\n",
            "999 <13>cut off", "<13>cut off\n",
            "2 <13>too short\n", "2 <13>too short\n",
            "3 <1>3 <2>", "<1>\n<2>\n",
            "12 <", "12 <\n")
        .forEach(
            (sent, lines) -> {
              for (int longest = 1; longest <= sent.length(); longest++) {
                assertThat(framed(sent, longest)).isEqualTo(lines);
              }
            });
  }

  @Test
  void anyBytesEndInWholeLinesThatDoNotDependOnTheCuts() {
    for (int round = 0; round < 3000; round++) {
      StringBuilder sent = new StringBuilder();
      random
          .ints(random.nextInt(40), 0, 10)
          .forEach(i -> sent.append("19 <>\n\0\rx\u00ff".charAt(i)));
      sent.insert(0, round % 2 == 0 ? "5 <1>" : "");
      String whole = framed(sent.toString(), 100);
      assertThat(whole).matches("(?s)([^\0]*\n)?").isEqualTo(framed(sent.toString(), 3));
    }
  }

  @Test
  void aLineBeyondTheLimitIsCutAndCountedOnce() {
    LineFraming framing = new LineFraming();
    byte[] sent = ("x".repeat(LineFraming.LONGEST_LINE + 500) + "\nnext\n").getBytes(ISO_8859_1);
    assertThat(new String(framing.accept(sent, sent.length), ISO_8859_1))
        .hasSize(LineFraming.LONGEST_LINE + 6)
        .endsWith("x\nnext\n");
    assertThat(framing.takeCutLines()).isOne();
  }

  private String framed(String sent, int longestPiece) {
    LineFraming framing = new LineFraming();
    StringBuilder lines = new StringBuilder();
    for (int at = 0; at < sent.length(); ) {
      int end = Math.min(sent.length(), at + 1 + random.nextInt(longestPiece));
      byte[] piece = sent.substring(at, end).getBytes(ISO_8859_1);
      lines.append(new String(framing.accept(piece, piece.length), ISO_8859_1));
      at = end;
    }
    return lines.append(new String(framing.end(), ISO_8859_1)).toString();
  }
}
