package org.nightjar.engine.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "999.4us, 999 µs",
    "999.6us, 1 ms",
    "999.6ms, 1 s",
    "59.94s, 59.9 s",
    "59.96s, 1 min",
    "1h1m1s, 1 h 1 min"
  })
  void theUnitIsChosenAfterRounding(String typed, String shown) {
    assertThat(Durations.format(Durations.parse(typed))).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({"+0s", "-1.5s", "+0.000000001s", "+1h30m", "+1d", "-365d2h1s"})
  void theExactSpellingIsAsTyped(String typed) {
    assertThat(Durations.exact(Durations.parse(typed))).isEqualTo(typed);
  }
}
