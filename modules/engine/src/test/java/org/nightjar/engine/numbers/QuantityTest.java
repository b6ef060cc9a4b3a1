package org.nightjar.engine.numbers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
  private final Quantity quantity = new Quantity();

  private boolean read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return quantity.readWhole(bytes, 0, bytes.length);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      42          ¦ PLAIN       ¦ 42
      -0.25       ¦ PLAIN       ¦ -0.25
      1,234,567.5 ¦ PLAIN       ¦ 1234567.5
      2.5e-3      ¦ PLAIN       ¦ 0.0025
      93%         ¦ PLAIN       ¦ 93
      12 MB/s     ¦ PLAIN       ¦ 12
      850µs       ¦ NANOSECONDS ¦ 850e3
      12 ms       ¦ NANOSECONDS ¦ 12e6
      1h2m3.5s    ¦ NANOSECONDS ¦ 3723.5e9
      1.5KiB      ¦ BYTES       ¦ 1536
      2G          ¦ BYTES       ¦ 2147483648
      2TB         ¦ BYTES       ¦ 2e12
      1d12h       ¦ NANOSECONDS ¦ 129600e9
      0,250s      ¦ NANOSECONDS ¦ 250e6
      1234,567ms  ¦ NANOSECONDS ¦ 1234567e3
      1,5 MB      ¦ BYTES       ¦ 1.5e6
      1,250ms     ¦ NANOSECONDS ¦ 1250e6
      1,250.5s    ¦ NANOSECONDS ¦ 1250.5e9
      """)
  void aNumberIsReadWithItsUnit(String text, Quantity.Kind kind, double value) {
    assertThat(read(text)).isTrue();
    assertThat(quantity.kind()).isEqualTo(kind);
    assertThat(quantity.value()).isCloseTo(value, withinPercentage(1e-9));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        "n/a",
        "0,5",
        "0,250",
        "1,250s",
        "1.250,5s",
        "10.0.0.1",
        "0x1f",
        "12:30",
        "1e999",
        "3f2a",
        "1m30"
      })
  void whatOnlyStartsLikeANumberIsNone(String text) {
    assertThat(read(text)).isFalse();
  }

  @Test
  void anyDoubleReadsBackAndNoTextThrows() {
    Random random = new Random(1);
    String alphabet = "0123456789.,-+eEms h";
    for (int i = 0; i < 20_000; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(24) - 12);
      assertThat(read(Double.toString(value))).isTrue();
      assertThat(quantity.value()).isCloseTo(value, withinPercentage(1e-9));
      String noise =
          random
              .ints(random.nextInt(24), 0, alphabet.length())
              .mapToObj(at -> alphabet.substring(at, at + 1))
              .collect(Collectors.joining());
      assertThat(!read(noise) || Double.isFinite(quantity.value())).isTrue();
    }
  }

  @Test
  void theNumbersOfAMessageAreSuggestedAndItsIdsAreNot() {
    assertThat(
            Measure.suggestedBy(
                "GET /v2/orders/17 from 10.0.0.1:80 at 12:30:01 id=4f2a took=12ms, wrote 3.5 MB, queue: -2"))
        .extracting(Measure.Suggestion::name)
        .containsExactly("took", "wrote … MB", "queue");
  }

  @Test
  void anUnknownUnitIsHeldOnlyAgainstABareNumber() {
    Quantity bound = new Quantity();
    assertThat(read("200 blocks")).isTrue();
    assertThat(bound.read("100MB")).isTrue();
    assertThat(quantity.isComparableTo(bound)).isFalse();
    assertThat(bound.read("100")).isTrue();
    assertThat(quantity.isComparableTo(bound)).isTrue();
  }
}
