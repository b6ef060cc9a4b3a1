package org.nightjar.engine.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.Slice;

class LookalikesTest extends Fixtures {
  private static Slice slice(String text) {
    Slice slice = new Slice();
    slice.set(text.getBytes(UTF_8), 0, text.length());
    return slice;
  }

  @Test
  void onlyDigitsThatHaveVariedMayDiffer() {
    Lookalikes known = new Lookalikes();
    for (String record : List.of("took 10 ms: 200", "took 11 ms: 200", "took 23 ms: 200")) {
      assertThat(known.shapeOf(slice(record), 0)).isEqualTo(Lookalikes.UNKNOWN);
      known.note(slice(record), 7);
    }
    assertThat(known.shapeOf(slice("took 98 ms: 200"), 0)).isEqualTo(7);
    assertThat(known.shapeOf(slice("took 98 ms: 200"), 1)).isEqualTo(Lookalikes.UNKNOWN);
    assertThat(List.of("took 98 ms: 201", "took 9: ms: 200", "took 9/ ms: 200", "took 98 us: 200"))
        .allMatch(record -> known.shapeOf(slice(record), 0) == Lookalikes.UNKNOWN);
  }

  @Test
  void aNumberThatFirstVariesLateIsStillAVariable() throws IOException {
    assertThat(
            templates(
                row ->
                    "2025-03-01 10:00:00 INFO v2 order %03d status=%d"
                        .formatted(row, row == 400 ? 503 : 200)))
        .containsExactly("v2 order <*> status=<*>");
  }

  @Test
  void digitsThatSpellALetterTellMessagesApart() throws IOException {
    assertThat(
            templates(
                row ->
                    "{\"time\":\"2025-03-01T10:00:00Z\",\"msg\":\"went \\u00%d far\"}"
                        .formatted(row == 400 ? 78 : 20 + row % 2)))
        .contains("went x far");
  }

  private List<String> templates(IntFunction<String> line) throws IOException {
    String log = IntStream.range(0, 500).mapToObj(line).collect(Collectors.joining("\n"));
    Patterns patterns = Patterns.whenAsked(open(file("a.log", log)).sources(LogSource.class)).get();
    return patterns.all().stream().skip(1).map(Pattern::template).toList();
  }
}
