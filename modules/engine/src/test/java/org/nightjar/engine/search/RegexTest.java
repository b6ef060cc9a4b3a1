package org.nightjar.engine.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.table.Mark;

class RegexTest {
  /** Searches records as one chunk, and gives the numbers of those that match. */
  private static List<Integer> matching(Regex regex, List<byte[]> records, String lineEnd) {
    int[] starts = new int[records.size()];
    StringBuilder chunk = new StringBuilder("before\n");
    for (int i = 0; i < starts.length; i++) {
      starts[i] = chunk.length();
      chunk.append(new String(records.get(i), ISO_8859_1)).append(lineEnd);
    }
    List<Integer> found = new ArrayList<>();
    try (ChunkSearch search = new ChunkSearch(regex)) {
      search.prepare((chunk + "after").getBytes(ISO_8859_1), starts[0], chunk.length());
      for (int i = 0; i < starts.length; i++) {
        int end = starts[i] + records.get(i).length;
        if (search.nextCandidate(starts[i]) < end + lineEnd.length()
            && search.matches(starts[i], end)) {
          found.add(i);
        }
      }
    }
    return found;
  }

  private static List<Integer> matching(Regex regex, String... records) {
    return matching(
        regex, List.of(records).stream().map(text -> text.getBytes(UTF_8)).toList(), "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "took=89\\dms",
        "took",
        "(?i)ERROR",
        "ERROR|warn",
        "^at \\w+",
        "ms$",
        "\\d{3}",
        "o",
        "^$",
        "took.*Error",
        "(cat|dog)s? (cat|dog)",
        "é+ \\S",
        "(?i)É",
        "s\\s+E",
        "took[^x]*dog",
        "\\bcat\\b",
        "cat\\nat",
        "(?s)ERROR.*dog",
        "\\Acat",
        "dog\\z",
        "(took=8|dogs cats )+9",
        "x?",
        "\\[a\\]"
      })
  void aChunkGivesWhatEachRecordAloneWould(String expression) {
    String[] words = {
      "took=891ms",
      "took=8ms",
      "Error",
      "ERROR",
      "warn",
      "at x",
      "cat",
      "cats",
      "dog",
      "dogs",
      "é",
      "É",
      "[a]",
      "{a}"
    };
    Regex regex = Regex.of(expression);
    Pattern reference = Pattern.compile(expression, Pattern.MULTILINE | Pattern.UNICODE_CASE);
    Random random = new Random(expression.hashCode());
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      List<String> records =
          IntStream.range(0, 1500)
              .mapToObj(
                  record ->
                      random
                          .ints(1 + random.nextInt(6), 0, words.length)
                          .mapToObj(word -> words[word] + (random.nextInt(5) == 0 ? "\n" : " "))
                          .collect(Collectors.joining())
                          .strip())
              .toList();
      List<Integer> expected =
          IntStream.range(0, records.size())
              .filter(
                  i ->
                      regex.spansLines()
                          ? reference.matcher(records.get(i)).find()
                          : records.get(i).lines().anyMatch(reference.asPredicate()))
              .boxed()
              .toList();
      List<byte[]> saved =
          records.stream().map(text -> text.replace("\n", lineEnd).getBytes(UTF_8)).toList();
      assertThat(matching(regex, saved, lineEnd)).isEqualTo(expected);
      List<byte[]> coloured = saved.stream().map(text -> withColour(text, random)).toList();
      assertThat(matching(regex, coloured, lineEnd)).isEqualTo(expected);
    }
  }

  /** With a colour code at its start, at its end or before some letter. */
  private static byte[] withColour(byte[] record, Random random) {
    StringBuilder text = new StringBuilder(new String(record, UTF_8));
    int at = random.nextInt(text.length() + 1);
    if (at == text.length() || text.charAt(at) != '\n') {
      text.insert(at, "\u001b[1;31m");
    }
    return text.toString().getBytes(UTF_8);
  }

  @Test
  void requiredTextIsFoundAtEveryPlace() {
    List<String> records =
        IntStream.range(0, 200).mapToObj(n -> "t".repeat(n) + "TooK" + "k".repeat(n % 3)).toList();
    assertThat(matching(Regex.of("(?i)took"), records.toArray(String[]::new))).hasSize(200);
    for (String record : records) {
      assertThat(matching(Regex.of("(?i)took"), record)).containsExactly(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      a(?=b)       ¦ no lookahead
      a(?!b)       ¦ no lookahead
      (?<=a)b      ¦ no lookbehind
      (?<!a)b      ¦ no lookbehind
      (a)\\1        ¦ no backreferences
      (?<n>a)\\k<n> ¦ no backreferences
      (?>a)        ¦ no atomic groups
      a*+          ¦ no possessive quantifiers
      a\\Kb         ¦ no match resets
      f(x          ¦ a ( is not closed
      *.log        ¦ has nothing before it
      a{2000}      ¦ from 0 to 1000
      """)
  void whatRe2LacksIsRefusedByName(String expression, String cause) {
    assertThatThrownBy(() -> Regex.of(expression))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void plainTextHasNoSpecialCharacters() {
    Regex text = new Regex("F(x) [\\n]*", /* literal= */ true, /* ignoreCase= */ true);
    assertThat(matching(text, "Fx ", "a f(X) [\\n]* b")).containsExactly(1);
  }

  @Test
  void anInvalidByteIsOneCharacter() {
    assertThat(matching(Regex.of("caf. open"), List.of("café open".getBytes(ISO_8859_1)), "\n"))
        .containsExactly(0);
  }

  @Test
  void anExpressionThatWouldBacktrackForEverEnds() {
    assertThat(matching(Regex.of("(a+)+$"), "a".repeat(1_000_000) + "!", "aa")).containsExactly(1);
  }

  @Test
  void marksCountCharacters() {
    assertThat(Regex.of("b+|x?").marks(List.of("é😀bb b", "", "b")))
        .containsExactly(
            List.of(new Mark(3, 5), new Mark(6, 7)), List.of(), List.of(new Mark(0, 1)));
  }

  @Test
  void requiredTextSparesRe2MostLines() {
    assertThat(Regex.of("took=89\\dms").hasNeedles()).isTrue();
    assertThat(Regex.of("timeout|refused").hasNeedles()).isTrue();
    assertThat(Regex.of("timeout|\\d").hasNeedles()).isFalse();
  }
}
